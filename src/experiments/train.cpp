#include <fmt/core.h>

#include "experiments/study.hpp"
#include "papers/model_content.hpp"

namespace thenar {
namespace {

using namespace papers;

// A model without one of its people would be found out only at the door.
Cohort every_hand(const Study& study, const RowRefusals& read, PaperMethod method) {
  const Needs needs = Needs::of(method);
  Cohort cohort = study.usable(read.refused);
  for (std::size_t hand = 0; hand < cohort.size(); ++hand) {
    if (std::ssize(cohort[hand]) >= needs.captures) continue;
    std::string cause = fmt::format("{} needs at least {} usable captures of every hand, and \"{}\" has {}",
                                    name_of(method), needs.captures, study.hands[hand], cohort[hand].size());
    for (std::size_t row = 0, nth = 0; row < read.refused.size(); nth += read.refused[row++] ? 1 : 0) {
      if (!read.refused[row] || study.manifest.rows[row].hand_index != hand) continue;
      cause += fmt::format(" ({} was refused: {})", read.refusals[nth].file.string(),
                           read.refusals[nth].refusal.advice);
      break;
    }
    throw study.manifest.fault(0, cause, ErrorCode::too_few_captures);
  }
  study.leave_out_scarce(cohort, needs);
  return cohort;
}

}  // namespace

Training train(const std::filesystem::path& manifest, const MethodOptions& method, PictureKind pictures,
               const EvaluationProgress& progress) {
  const Study study(manifest, pictures, method);
  every_hand(study, {}, method.method);
  const StudyFeatures features = read_features(study, method, progress);
  const Cohort cohort = every_hand(study, features, method.method);

  Model::Content content{.options = method,
                         .ids = study.hands,
                         .measured = rates_of(run_paper_protocol(study, features.matrix, cohort, method))};
  for (const std::size_t column : study.columns)
    content.inputs.push_back({study.manifest.columns[column].trait, study.manifest.columns[column].framing});
  if (method.method == PaperMethod::wavelet_svm) {
    content.verifier = wavelet_svm::Verifier::train(features.matrix, cohort, method);
  } else {
    content.verifier = thermal_stack::Verifier::train(features.matrix, study.sessions, cohort, method);
  }
  return {{features.default_engine_regions},
          Model(std::move(content)),
          study.manifest.rows.size(),
          features.refusals};
}

}  // namespace thenar
