#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "base/file.hpp"
#include "experiments/notebook.hpp"
#include "manifest/header.hpp"
#include "papers/wavelet_svm/folds.hpp"
#include "table/delimited.hpp"

namespace thenar {
namespace {

using namespace papers;
namespace fs = std::filesystem;

// What an earlier run left would be taken for this one's, and anything else is not ours to remove.
std::vector<fs::path> earlier_files(const fs::path& folder) try {
  constexpr std::array kOurs = {"figure-11[ab].svg",
                                "figure-11[ab]-no-filter.svg",
                                "figure-15-palm-f[ar]r.svg",
                                "figure-16-vein-f[ar]r.svg",
                                "figure-17-fused-f[ar]r.svg",
                                "figure-18-as-printed-f[ar]r.svg",
                                "figure-18-corrected-f[ar]r.svg",
                                "splits-thermal-stack.csv",
                                "splits-wavelet-svm.csv",
                                "summary.csv",
                                "thermal-stack.csv",
                                "wavelet-svm.csv"};
  std::vector<fs::path> files;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    const std::string name = file.filename();
    if (name.starts_with('.')) continue;
    if (std::ranges::none_of(kOurs,
                             [&](const char* pattern) { return fnmatch(pattern, name.c_str(), 0) == 0; })) {
      throw fault_in(folder.string(), 0, fmt::format("the folder holds {}; give a new or empty one", name),
                     ErrorCode::unwritable_file);
    }
    files.push_back(file);
  }
  return files;
} catch (const fs::filesystem_error& error) {
  throw fault_in(folder.string(), 0, error.code().message(), ErrorCode::unwritable_file);
}

std::vector<fs::path> write_files(const fs::path& folder, const Notebook& notebook,
                                  const std::vector<fs::path>& earlier) {
  std::vector<fs::path> written;
  for (const auto& [name, text] : notebook.files) {
    OutputFile file(written.emplace_back(folder / name));
    file.write(std::as_bytes(std::span(text)));
    file.commit();
  }
  std::error_code ignored;
  for (const fs::path& file : earlier) {
    if (!notebook.files.contains(file.filename())) remove(file, ignored);
  }
  return written;
}

ExperimentResult::Rates headline_rates(const Trial& trial) {
  const MeasuredRates rates = rates_of(trial);
  return {rates.frr, rates.far, *trade_off(trial.claims).equal_error_rate()};
}

std::string summary_of(const std::vector<ExperimentResult>& results) {
  const auto cells = [](const ExperimentResult::Rates& rates) {
    return fmt::format("{:.6f},{:.6f},{:.6f}", rates.frr, rates.far, rates.eer);
  };
  std::string table =
      "method,variant,genuine_trials,impostor_trials,frr,far,eer,default_engine_frr,default_engine_far,"
      "default_engine_eer,published_frr,published_far\n";
  for (const ExperimentResult& result : results) {
    table += fmt::format(
        "{},{},{},{},{},{},{}\n", name_of(result.method), result.variant, result.genuine_trials,
        result.impostor_trials, cells(result.rates), cells(result.default_engine),
        result.published ? fmt::format("{},{}", result.published->frr, result.published->far) : ",");
  }
  return table;
}

// The hands that thermal-stack can use, if it can run. Says in `skipped` what it cannot do.
std::optional<Cohort> thermal_cohort(const Study& study, const Material& material,
                                     std::vector<std::string>& skipped) try {
  if (material.dominant_points.matrix().empty()) {
    skipped.emplace_back("thermal-stack needs vein captures");
    return std::nullopt;
  }
  const Needs needs = Needs::of(PaperMethod::thermal_stack);
  Cohort cohort = study.usable(material.refused);
  if (const auto scarce = study.leave_out_scarce(cohort, needs); !scarce.empty()) {
    skipped.push_back(fmt::format("thermal-stack needs {} usable captures of a hand, and leaves out {}",
                                  needs.captures, fmt::join(scarce, ", ")));
  }
  return cohort;
} catch (const Error& error) {
  skipped.emplace_back(error.what());
  return std::nullopt;
}

}  // namespace

void Notebook::add_result(ExperimentResult result, const Trial& trial, std::span<const Templates> templates) {
  const MeasuredRates counts = rates_of(trial);
  result.genuine_trials = counts.genuine_trials;
  result.impostor_trials = counts.impostor_trials;
  result.rates = headline_rates(trial);
  result.default_engine = headline_rates(rescored_by_default_engine(trial, templates));
  results.push_back(std::move(result));
}

void Notebook::add_split(const std::string& file, std::string_view start, const Claim& claim,
                         std::string_view role, const Rows& rows) {
  const std::string hand = csv_cell(study.hands[claim.hand]);
  std::string& text = files[file];
  for (const int index : rows) {
    const Manifest::Row& row = study.manifest.rows[index];
    text += fmt::format("{}{},{},{},{}\n", start, hand, role, row.line, csv_cell(row.key()));
  }
}

Experiments run_experiments(const fs::path& manifest, const fs::path& folder, const MethodOptions& parameters,
                            PictureKind pictures, const EvaluationProgress& progress) {
  MethodOptions options = parameters;
  options.method = PaperMethod::wavelet_svm;
  const Study study(manifest, pictures, options);
  Cohort cohort = study.usable({});
  study.leave_out_scarce(cohort, Needs::of(options.method));
  wavelet_svm::fold_count(cohort, options.wavelet_svm.folds);
  make_folder(folder);
  const std::vector<fs::path> earlier = earlier_files(folder);
  const OutputFile never_committed(folder / "summary.csv");  // Fails now if the folder cannot be written.

  const Material material(study, options, progress);
  cohort = study.usable(material.refused);
  Experiments experiments{
      {material.default_engine_regions, study.leave_out_scarce(cohort, Needs::of(options.method))},
      study.manifest.rows.size(),
      material.refusals};
  Notebook notebook{study};
  run_wavelet_svm_experiments(material, cohort, options, progress, notebook);
  if (material.by_rule.empty()) experiments.skipped.emplace_back("fusion needs both palm and vein captures");
  if (const auto thermal = thermal_cohort(study, material, experiments.skipped))
    run_thermal_stack_experiments(material, *thermal, options, notebook);
  notebook.files["summary.csv"] = summary_of(notebook.results);
  experiments.results = notebook.results;
  experiments.files = write_files(folder, notebook, earlier);
  return experiments;
}

}  // namespace thenar
