#include <algorithm>
#include <climits>
#include <cmath>

#include "evaluate/assessment.hpp"
#include "experiments/study.hpp"
#include "papers/features.hpp"
#include "papers/thermal_stack/verifier.hpp"
#include "papers/wavelet_svm/verifier.hpp"

namespace thenar {
namespace {

using namespace papers;

// Which rows a protocol may train on, and across sessions, which it tests.
struct Plan {
  Roles roles;
  Fold fold;
  std::vector<std::string> hands_left_out;
};

Plan plan_for(const Study& study, PaperMethod method, const EvaluationOptions& options,
              const std::vector<bool>& refused) {
  Needs needs = Needs::of(method);
  Plan plan{{.enrolled = true}, {study.usable(refused), Cohort(study.hands.size())}};
  if (options.protocol == Protocol::cross_session) {
    plan.roles = assign_roles(study.manifest, options.protocol, options.enroll.value_or(INT_MAX), refused);
    const auto hands_of = [&](const std::vector<std::size_t>& rows, Cohort& cohort) {
      for (const std::size_t row : rows) {
        if (!refused[row]) cohort[study.manifest.rows[row].hand_index].push_back(static_cast<int>(row));
      }
    };
    plan.fold.training = plan.fold.test;
    for (const auto& rows : plan.roles.references) hands_of(rows, plan.fold.training);
    hands_of(plan.roles.probes, plan.fold.test);
    --needs.captures;  // None is held back for the test.
  }
  plan.hands_left_out = study.leave_out_scarce(plan.fold.training, needs);
  return plan;
}

Trial run(const Study& study, const cv::Mat1f& features, const Fold& fold, const MethodOptions& method,
          Protocol protocol) {
  if (protocol == Protocol::paper) return run_paper_protocol(study, features, fold.training, method);
  if (method.method == PaperMethod::wavelet_svm) return wavelet_svm::hold_out(features, fold, method);
  return thermal_stack::hold_out(features, study.sessions, fold, method).test;
}

// Every refused row counts as a rejected attempt, and so does every row of a hand that refusals left
// untrained.
void cast_roles(Roles& roles, const Study& study, const Trial& trial, const std::vector<bool>& refused,
                Protocol protocol) {
  const Cohort rows_of = study.usable({});
  std::vector<bool> probes = refused;
  roles.references.assign(rows_of.size(), {});
  for (const Claim& claim : trial.claims) {
    roles.references[claim.hand].assign(claim.references.begin(), claim.references.end());
    for (const int row : claim.genuine.rows) probes[row] = true;
  }
  for (std::size_t hand = 0; hand < rows_of.size(); ++hand) {
    std::vector<std::size_t>& reference = roles.references[hand];
    if (!reference.empty()) continue;
    std::ranges::copy_if(rows_of[hand], std::back_inserter(reference), [&](int row) { return refused[row]; });
    for (const int row : rows_of[hand]) probes[row] = !reference.empty();
  }
  std::erase(roles.references, std::vector<std::size_t>());
  for (std::size_t row = 0; protocol == Protocol::paper && row < probes.size(); ++row) {
    if (probes[row]) roles.probes.push_back(row);
  }
}

// For each row, the hands that it was tried against and its scores.
using Attempts = std::vector<std::vector<std::pair<int, float>>>;

Attempts attempts_in(const Trial& trial, std::size_t rows) {
  Attempts attempts(rows);
  for (const Claim& claim : trial.claims) {
    for (const Claim::Probes* probes : {&claim.genuine, &claim.impostor}) {
      for (std::size_t i = 0; i < probes->rows.size(); ++i)
        attempts[probes->rows[i]].emplace_back(claim.hand, probes->scores[i]);
    }
  }
  return attempts;
}

std::vector<Thumbnail> thumbnails(const Study& study, std::size_t row, const MethodOptions& method) {
  constexpr int kSide = 104;
  std::vector<Thumbnail> pictures;
  for (const std::size_t column : study.columns) {
    const auto region = region_of(study.capture(row, column), method);
    if (!region) continue;
    const cv::Mat1b grey(levelled(resized(region->pixels, kSide)) * 40 + 128);
    pictures.push_back({kSide, {grey.begin(), grey.end()}});
  }
  return pictures;
}

void check_applies(const EvaluationOptions& options) {
  const auto refuse_if = [](bool wrong, const char* cause) {
    if (wrong) throw Error(ErrorCode::invalid_argument, cause);
  };
  refuse_if(options.protocol == Protocol::all_pairs,
            "a paper's method must be trained, so its protocol is paper or cross-session");
  refuse_if(options.fmr != kDefaultFmr,
            "a paper's method has no calibrated score, so no false match rate can be chosen");
  refuse_if(options.enroll && options.protocol == Protocol::paper,
            "the paper protocol decides how many samples to enrol");
}

}  // namespace

MethodEvaluation evaluate(const std::filesystem::path& manifest, const MethodOptions& method,
                          const EvaluationOptions& evaluation) {
  check_applies(evaluation);
  const Study study(manifest, evaluation.pictures, method);
  const std::size_t rows = study.manifest.rows.size();
  plan_for(study, method.method, evaluation, std::vector<bool>(rows));
  Assessment assessment(study.manifest, evaluation);

  const StudyFeatures features = read_features(study, method, evaluation.progress);
  Plan plan = plan_for(study, method.method, evaluation, features.refused);
  const Trial trial = run(study, features.matrix, plan.fold, method, evaluation.protocol);
  trade_off(trial.claims);  // Throws if nothing was tested.
  cast_roles(plan.roles, study, trial, features.refused, evaluation.protocol);

  const Pairing pairing(study.manifest, plan.roles, features.refused);
  std::vector<std::size_t> place_of(study.hands.size());
  for (std::size_t nth = 0; nth < pairing.references().size(); ++nth)
    place_of[pairing.references()[nth].hand] = nth;
  const Attempts attempts = attempts_in(trial, rows);
  const auto scores_of = [&](std::size_t nth_probe) {
    std::vector<double> scores(pairing.references().size(), NAN);
    for (const auto& [hand, score] : attempts[pairing.probes()[nth_probe].row()])
      scores[place_of[hand]] = score;
    return scores;
  };
  MethodEvaluation result{
      assessment.run(
          pairing, features.refusals,
          {.name = std::string(name_of(method.method)),
           .scale = {.threshold = trial.threshold, .sampled = method.method == PaperMethod::wavelet_svm},
           .scores_of = scores_of,
           .pictures_of = [&](std::size_t row) { return thumbnails(study, row, method); }}),
      {features.default_engine_regions, plan.hands_left_out}};
  if (method.method == PaperMethod::wavelet_svm && evaluation.protocol == Protocol::paper)
    result.folds = trial.claims.back().fold + 1;
  return result;
}

}  // namespace thenar
