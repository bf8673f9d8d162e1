#include <fmt/core.h>

#include "base/parallel.hpp"
#include "experiments/notebook.hpp"
#include "papers/wavelet_svm/folds.hpp"
#include "papers/wavelet_svm/verifier.hpp"
#include "plot/plot.hpp"

namespace thenar::papers {
namespace {

// A figure of the paper: FRR and FAR against k, with a line for each thing compared.
class Figure {
 public:
  Figure(std::string file, const std::string& title) : file_(std::move(file)) {
    for (std::size_t i = 0; i < plots_.size(); ++i) {
      plots_[i] = {fmt::format("{}: {}", kRates[i], title),
                   {"Folds (k)"},
                   {.label = kRates[i], .low = 0, .percent = true}};
    }
  }

  void add(const std::string& line, int folds, const MeasuredRates& rates) {
    for (std::size_t i = 0; i < plots_.size(); ++i) {
      auto& series = plots_[i].series;
      if (series.empty() || series.back().name != line) series.push_back({.name = line, .markers = true});
      series.back().points.push_back({static_cast<double>(folds), i == 0 ? rates.frr : rates.far});
    }
  }

  void write(Notebook& notebook) const {
    notebook.files[file_ + "-frr.svg"] = plot::to_svg(plots_[0]);
    notebook.files[file_ + "-far.svg"] = plot::to_svg(plots_[1]);
  }

 private:
  static constexpr std::array kRates = {"FRR", "FAR"};

  std::string file_;
  std::array<plot::Plot, 2> plots_;
};

struct Printed {
  int figure;
  ExperimentResult::Published rates;
};

// §6.2.
Printed printed_for(const Material::Variant& variant) {
  if (variant.traits.size() == 2) return {17, {0.0120, 0.0156}};
  return variant.traits.front() == Trait::palm ? Printed{15, {0.0143, 0.0337}}
                                               : Printed{16, {0.0853, 0.0330}};
}

void add_splits(const Trial& trial, int folds, Notebook& notebook) {
  for (const Claim& claim : trial.claims) {
    const auto add = [&](std::string_view role, const Rows& rows) {
      notebook.add_split("splits-wavelet-svm.csv", fmt::format("{},{},", folds, claim.fold + 1), claim, role,
                         rows);
    };
    add("positive", claim.references);
    add("negative", claim.negatives);
    add("genuine", claim.genuine.rows);
    add("impostor", claim.impostor.rows);
  }
}

}  // namespace

void run_wavelet_svm_experiments(const Material& material, const Cohort& cohort,
                                 const MethodOptions& parameters, const EvaluationProgress& progress,
                                 Notebook& notebook) {
  const int headline_folds = wavelet_svm::fold_count(cohort, parameters.wavelet_svm.folds);
  const int most_folds = std::min(wavelet_svm::most_captures(cohort), wavelet_svm::kMostFolds);
  const std::size_t lines =
      material.by_trait.size() * material.by_trait.front().blocks.size() + material.by_rule.size();
  std::size_t lines_done = 0;
  notebook.files["splits-wavelet-svm.csv"] = "folds,fold,hand,role,line,key\n";
  std::string& table = notebook.files["wavelet-svm.csv"];
  table = "figure,traits,rule,as_printed,block,folds,genuine_trials,impostor_trials,frr,far\n";

  const auto run_line = [&](int number, Figure& figure, const std::string& line,
                            const Material::Variant& variant, std::size_t nth_block) {
    const int block = variant.blocks[nth_block];
    const std::string fusion = variant.traits.size() == 2 ? fmt::format("{},{}", name_of(variant.fusion.rule),
                                                                        variant.fusion.as_printed)
                                                          : ",";
    const auto validate = [&](std::size_t nth) {
      MethodOptions options = parameters;
      options.wavelet_svm.folds = nth + 2;
      return wavelet_svm::cross_validate(variant.counts[nth_block].matrix(), cohort, options);
    };
    make_in_parallel_take_in_order(most_folds - 1, validate, [&](std::size_t nth, Trial&& trial) {
      const int folds = static_cast<int>(nth) + 2;
      const MeasuredRates rates = rates_of(trial);
      figure.add(line, folds, rates);
      table += fmt::format("{},{},{},{},{},{},{},{:.6f},{:.6f}\n", number, variant.name(), fusion, block,
                           folds, rates.genuine_trials, rates.impostor_trials, rates.frr, rates.far);
      if (lines_done == 0) add_splits(trial, folds, notebook);
      if (variant.blocks.size() > 1 && block == parameters.wavelet_svm.block && folds == headline_folds) {
        notebook.add_result({.method = PaperMethod::wavelet_svm,
                             .variant = variant.name(),
                             .published = printed_for(variant).rates},
                            trial, material.templates_of(variant.traits));
      }
    });
    ++lines_done;
    if (progress) progress(EvaluationStage::comparing, lines_done, lines);
  };

  for (const Material::Variant& variant : material.by_trait) {
    const int number = printed_for(variant).figure;
    Figure figure(fmt::format("figure-{}-{}", number, variant.name()), variant.name() + ", by size of block");
    for (std::size_t nth = 0; nth < variant.blocks.size(); ++nth)
      run_line(number, figure, fmt::format("{0}×{0}", variant.blocks[nth]), variant, nth);
    figure.write(notebook);
  }
  if (material.by_rule.empty()) return;
  std::array figures = {Figure("figure-18-corrected", "by fusion rule, corrected"),
                        Figure("figure-18-as-printed", "by fusion rule, as printed")};
  for (const Material::Variant& variant : material.by_rule)
    run_line(18, figures[variant.fusion.as_printed ? 1 : 0], std::string(name_of(variant.fusion.rule)),
             variant, 0);
  for (const Figure& figure : figures) figure.write(notebook);
}

}  // namespace thenar::papers
