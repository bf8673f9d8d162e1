#include "evaluate/report/plots.hpp"

#include <algorithm>
#include <cmath>

#include "plot/plot.hpp"

namespace thenar::report {
namespace {

using plot::Axis;
using plot::Plot;
using plot::Point;
using plot::Scale;
using plot::Series;
using plot::Shape;
using Step = TradeOff::Step;

// The power of ten under one error in so many trials.
double under_one_in(std::uint64_t trials) { return std::pow(10.0, -std::floor(std::log10(trials)) - 1); }

// Leaves out points that would be drawn within a pixel of the last, on an axis of rates.
void extend(std::vector<Point>& line, Point point) {
  const auto is_near = [](double rate, double last) { return std::abs(rate - last) <= 0.015 * last; };
  if (line.empty() || !is_near(point.x, line.back().x) || !is_near(point.y, line.back().y))
    line.push_back(point);
}

// A curve ends at its last error of each kind, since the pairs say nothing of lower rates.
Series det_series(const Curve& curve, const ErrorRates& rates) {
  Series series{curve.name};
  for (const Step& step : curve.trade_off.steps()) {
    if (step.false_matches > 0 && step.false_non_matches > 0)
      extend(series.points, {*curve.trade_off.fmr(step), *curve.trade_off.fnmr(step)});
  }
  if (series.points.size() > 1) return series;
  series.shape = Shape::points;
  if (series.points.empty() && rates.eer) {
    series.name += ": no errors; the marker is the bound";
    series.points = {{unseen_rate(rates.impostor_pairs), unseen_rate(rates.genuine_pairs)}};
  }
  return series;
}

Plot det_plot(const Evaluation& evaluation, const std::vector<Curve>& curves) {
  const auto axis = [](const char* label, std::uint64_t trials) {
    return Axis{label, Scale::normal_deviate, under_one_in(trials), 0.6, true};
  };
  Plot plot{"Detection error trade-off", axis("False match rate", evaluation.impostor_pairs),
            axis("False non-match rate", evaluation.genuine_pairs)};
  for (std::size_t nth = 0; nth < curves.size(); ++nth) {
    plot.series.push_back(det_series(
        curves[nth], nth == 0 ? static_cast<const ErrorRates&>(evaluation) : evaluation.others[nth - 1]));
  }
  plot.series.push_back({.name = "equal error", .points = {{1e-12, 1e-12}, {0.6, 0.6}}, .guide = true});
  return plot;
}

Plot distribution_plot(const Evaluation& evaluation, const TradeOff& trade_off) {
  constexpr int kBins = 60;
  const auto& steps = trade_off.steps();
  const double low = steps.front().threshold;
  const double top = steps[steps.size() - 2].threshold;
  const double high = top > low ? top : low + 1;
  Series genuine{"genuine pairs", {}, Shape::histogram};
  Series impostor{"impostor pairs", {}, Shape::histogram};
  for (int bin = 0; bin <= kBins; ++bin) {
    const auto edge = [&](int nth) { return std::lerp(low, high, 1.0 * nth / kBins); };
    const Step& from = trade_off.at(edge(bin));
    const Step& to = bin + 1 < kBins ? trade_off.at(edge(bin + 1)) : steps.back();
    genuine.points.push_back({edge(bin), *trade_off.fnmr(to) - *trade_off.fnmr(from)});
    impostor.points.push_back({edge(bin), *trade_off.fmr(from) - *trade_off.fmr(to)});
  }
  const double least = under_one_in(std::max(evaluation.impostor_pairs, evaluation.genuine_pairs));
  Plot plot{"Score distributions", {"Score"}, {"Share of pairs", Scale::log, least, 1}, {genuine, impostor}};
  if (const auto at = evaluation.threshold)
    plot.series.push_back({.name = "threshold", .points = {{*at, least}, {*at, 1}}, .guide = true});
  return plot;
}

Plot calibration_plot(const Evaluation& evaluation, const TradeOff& trade_off) {
  const double least = under_one_in(evaluation.impostor_pairs);
  Series measured{"measured"};
  for (const Step& step : trade_off.steps()) {
    if (step.false_matches > 0)
      extend(measured.points, {std::pow(10.0, -step.threshold), *trade_off.fmr(step)});
  }
  return {"Nominal and measured false match rate",
          {"Nominal rate", Scale::log, least, 1},
          {"Measured rate", Scale::log, least, 1},
          {measured,
           {.name = "as promised; under it is safe", .points = {{least, least}, {1, 1}}, .guide = true}}};
}

Plot rank_plot(const Evaluation& evaluation, const std::string& name) {
  Plot plot{"Cumulative match characteristic",
            {.label = "Rank", .low = 0, .high = kMaxRank},
            {.label = "Identification rate", .low = 1, .high = 1, .percent = true}};
  const auto add = [&](const std::string& method, const ErrorRates& rates) {
    Series& series = plot.series.emplace_back(Series{.name = method, .markers = true});
    for (std::size_t nth = 0; nth < kMaxRank && rates.rank[nth]; ++nth) {
      series.points.push_back({nth + 1.0, rates.rank[nth]->value});
      plot.y.low = std::min(*plot.y.low, rates.rank[nth]->low);
    }
  };
  add(name, evaluation);
  for (const OtherRates& other : evaluation.others) add(other.name, other);
  return plot;
}

}  // namespace

std::vector<Figure> draw_figures(const Evaluation& evaluation, const std::vector<Curve>& curves,
                                 const ScoreScale& scale) {
  std::vector<Figure> figures;
  const auto add = [&](const char* file_name, const Plot& plot) {
    figures.push_back({file_name, to_svg(plot)});
  };
  const Curve& own = curves.front();
  if (evaluation.eer) {
    add("det.svg", det_plot(evaluation, curves));
    add("scores.svg", distribution_plot(evaluation, own.trade_off));
  }
  if (scale.calibrated && evaluation.impostor_pairs > 0)
    add("calibration.svg", calibration_plot(evaluation, own.trade_off));
  if (evaluation.rank.front()) add("ranks.svg", rank_plot(evaluation, own.name));
  return figures;
}

}  // namespace thenar::report
