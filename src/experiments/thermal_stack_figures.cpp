#include <fmt/core.h>

#include <cmath>

#include "experiments/notebook.hpp"
#include "papers/thermal_stack/verifier.hpp"
#include "plot/plot.hpp"

namespace thenar::papers {
namespace {

// The paper's threshold R is on the error, which is minus the score.
plot::Plot draw_errors(const Trial& trial, std::string_view variant, std::string_view rows,
                       std::string& table) {
  constexpr int kSteps = 200;
  const TradeOff curve = trade_off(trial.claims);
  const double least = -curve.steps().end()[-2].threshold;
  const double most = -curve.steps().front().threshold;
  plot::Plot plot{fmt::format("Errors on the {} rows, {}", rows, variant),
                  {"Threshold on the mean absolute error"},
                  {.label = "Error rate", .low = 0, .high = 1, .percent = true},
                  {{"FRR"}, {"FAR"}}};
  for (int i = 0; i <= kSteps; ++i) {
    const double threshold = std::lerp(least, most, static_cast<double>(i) / kSteps);
    const TradeOff::Step& step = curve.at(-threshold);
    plot.series[0].points.push_back({threshold, *curve.fnmr(step)});
    plot.series[1].points.push_back({threshold, *curve.fmr(step)});
    table += fmt::format("{},{},{:.6f},{:.6f},{:.6f}\n", variant, rows, threshold, *curve.fnmr(step),
                         *curve.fmr(step));
  }
  const auto mark = [&](std::string_view name, double score, bool guide) {
    const TradeOff::Step& step = curve.at(score);
    plot.series.push_back({.name = fmt::format("{} {:.3f}: FRR {:.1f}%, FAR {:.1f}%", name, -score,
                                               100 * *curve.fnmr(step), 100 * *curve.fmr(step)),
                           .points = {{-score, 0}, {-score, 1}},
                           .guide = guide});
  };
  mark("trained", trial.threshold, true);
  if (rows == "test") mark("best", least_error_threshold(curve), false);
  return plot;
}

void add_splits(const Trial& trial, Notebook& notebook) {
  const std::string file = "splits-thermal-stack.csv";
  notebook.files[file] = "hand,role,line,key\n";
  for (const Claim& claim : trial.claims) {
    notebook.add_split(file, "", claim, "template", claim.references);
    notebook.add_split(file, "", claim, "filter", claim.filter_rows);
    notebook.add_split(file, "", claim, "threshold", claim.threshold_rows);
    notebook.add_split(file, "", claim, "test", claim.genuine.rows);
  }
}

}  // namespace

void run_thermal_stack_experiments(const Material& material, const Cohort& cohort, MethodOptions parameters,
                                   Notebook& notebook) {
  constexpr ExperimentResult::Published kAtTrainedThreshold = {0.015, 0.035};  // Figure 11b.
  std::string& table = notebook.files["thermal-stack.csv"];
  table = "variant,rows,threshold,frr,far\n";
  for (int& window = parameters.thermal_stack.filter_window;; window = 0) {
    const auto [training, test] = thermal_stack::split_and_test(material.dominant_points.matrix(),
                                                                notebook.study.sessions, cohort, parameters);
    const std::string variant = window > 0 ? "stack filter" : "no filter";
    const std::string_view ending = window > 0 ? ".svg" : "-no-filter.svg";
    notebook.files[fmt::format("figure-11a{}", ending)] =
        plot::to_svg(draw_errors(training, variant, "threshold", table));
    notebook.files[fmt::format("figure-11b{}", ending)] =
        plot::to_svg(draw_errors(test, variant, "test", table));
    notebook.add_result({.method = PaperMethod::thermal_stack,
                         .variant = variant,
                         .published = window > 0 ? std::optional(kAtTrainedThreshold) : std::nullopt},
                        test, material.templates_of(std::array{Trait::vein}));
    if (window == 0) return add_splits(test, notebook);
  }
}

}  // namespace thenar::papers
