#include "plot/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "plot/markup.hpp"
#include "plot/ruler.hpp"

namespace thenar::plot {
namespace {

// Pixels: the frame, its place in the picture, and the legend's rows under it.
constexpr double kFrameWidth = 440;
constexpr double kFrameHeight = 300;
constexpr double kLeft = 76;
constexpr double kTop = 36;
constexpr double kWidth = kLeft + kFrameWidth + 28;
constexpr double kLegendTop = kTop + kFrameHeight + 62;
constexpr double kLegendRow = 18;

// Okabe and Ito's colours, which stay apart for colour-blind readers.
constexpr std::array<std::string_view, 7> kColours = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                      "#e69f00", "#56b4e9", "#000000"};

bool is_filled(const Series& series) {
  return series.shape == Shape::histogram || series.shape == Shape::bars;
}

Ruler ruler_for(const Plot& plot, const Axis& axis, double Point::* coordinate) {
  std::vector<double> values;
  for (const Series& series : plot.series) {
    if (is_filled(series) && coordinate == &Point::y) values.push_back(0);
    const double reach = series.shape == Shape::bars && coordinate == &Point::x ? 0.5 : 0;
    for (const Point& point : series.points)
      values.insert(values.end(), {point.*coordinate - reach, point.*coordinate + reach});
  }
  return {axis, values};
}

std::string text_at(double x, double y, std::string_view text, std::string_view attributes) {
  return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes, escaped(text));
}

std::string marker_at(Point at) {
  return fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='3' stroke='none'/>", at.x, at.y);
}

// Draws in pixels from the frame's top left corner.
class Frame {
 public:
  explicit Frame(const Plot& plot)
      : x_(ruler_for(plot, plot.x, &Point::x)), y_(ruler_for(plot, plot.y, &Point::y)) {}

  std::string grid() const {
    // Pixels that a label needs.
    constexpr double kLabelWidth = 44;
    constexpr double kLabelHeight = 24;
    std::string lines;
    std::string labels;
    for (const auto& [position, label] : x_.ticks(kLabelWidth / kFrameWidth)) {
      lines += fmt::format("M{:.1f} 0v{}", position * kFrameWidth, kFrameHeight);
      labels += text_at(position * kFrameWidth, kFrameHeight + 16, label, "text-anchor='middle'");
    }
    for (const auto& [position, label] : y_.ticks(kLabelHeight / kFrameHeight)) {
      lines += fmt::format("M0 {:.1f}h{}", (1 - position) * kFrameHeight, kFrameWidth);
      labels += text_at(-6, (1 - position) * kFrameHeight + 4, label, "text-anchor='end'");
    }
    return fmt::format("<path d='{}' stroke='#e2e2e2'/>\n<g font-size='11'>{}</g>\n", lines, labels);
  }

  std::string curve(const Series& series) const {
    if (series.points.empty() || series.shape == Shape::points) return "";
    const bool filled = is_filled(series);
    const Point first = place(series.points.front());
    const double floor = place({0, 0}).y;
    std::string path = fmt::format("M{:.1f} {:.1f}", first.x, filled ? floor : first.y);
    for (const Point& point : series.points) {
      const auto [x, y] = place(point);
      const bool closing = filled && &point == &series.points.back();
      path += series.shape == Shape::line ? fmt::format("L{:.1f} {:.1f}", x, y)
                                          : fmt::format("H{:.1f}V{:.1f}", x, closing ? floor : y);
    }
    return fmt::format("<path d='{}' fill-opacity='{}'/>", path, filled ? 0.3 : 0);
  }

  std::string bars(const Series& series, int nth, int count) const {
    // The share of a unit of x that the bars of all series take together.
    constexpr double kGroupWidth = 0.8;
    std::string path;
    for (const auto [x, y] : series.points) {
      const double left = x + kGroupWidth * (1.0 * nth / count - 0.5);
      const Point foot = place({left, 0});
      const Point head = place({left + kGroupWidth / count, y});
      path += fmt::format("M{:.1f} {:.1f}V{:.1f}H{:.1f}V{:.1f}z", foot.x, foot.y, head.y, head.x, foot.y);
    }
    return fmt::format("<path d='{}' stroke='none'/>", path);
  }

  std::string markers(const Series& series) const {
    std::string circles;
    for (const Point& point : series.points) {
      const Point at = place(point);
      if (std::abs(2 * at.x - kFrameWidth) < kFrameWidth + 1 &&
          std::abs(2 * at.y - kFrameHeight) < kFrameHeight + 1)
        circles += marker_at(at);
    }
    return circles;
  }

 private:
  Point place(Point point) const {
    return {x_.position(point.x) * kFrameWidth, (1 - y_.position(point.y)) * kFrameHeight};
  }

  Ruler x_;
  Ruler y_;
};

bool has_markers(const Series& series) { return series.markers || series.shape == Shape::points; }

std::string legend_key(const Series& series, double y) {
  if (is_filled(series))
    return fmt::format("<rect y='{}' width='24' height='10' fill-opacity='{}'/>", y - 5,
                       series.shape == Shape::bars ? 1 : 0.3);
  return (series.shape == Shape::points ? "" : fmt::format("<path d='M0 {}h24'/>", y)) +
         (has_markers(series) ? marker_at({12, y}) : "");
}

}  // namespace

std::string to_svg(const Plot& plot) {
  const Frame frame(plot);
  const int bar_series = std::ranges::count(plot.series, Shape::bars, &Series::shape);
  std::string inside;  // Cut at the frame.
  std::string outside;
  int bars_drawn = 0;
  std::size_t colours_used = 0;
  double bottom = kLegendTop;
  for (const Series& series : plot.series) {
    const std::string_view colour = series.guide ? "#777" : kColours[colours_used++ % kColours.size()];
    const bool dashed = series.guide || colours_used > kColours.size();
    const auto painted = [&](const std::string& shapes) {
      return fmt::format("<g stroke='{0}' fill='{0}' stroke-width='1.6'{1}>{2}</g>\n", colour,
                         dashed ? " stroke-dasharray='5 4'" : "", shapes);
    };
    inside += painted(series.shape == Shape::bars ? frame.bars(series, bars_drawn++, bar_series)
                                                  : frame.curve(series));
    if (has_markers(series)) outside += painted(frame.markers(series));
    if (series.name.empty()) continue;
    outside += painted(legend_key(series, bottom - kTop)) + text_at(32, bottom - kTop + 4, series.name, "");
    bottom += kLegendRow;
  }
  const std::string labels = text_at(kFrameWidth / 2, -14, plot.title, "font-size='14' font-weight='bold'") +
                             text_at(kFrameWidth / 2, kFrameHeight + 38, plot.x.label, "") +
                             text_at(-kFrameHeight / 2, 16 - kLeft, plot.y.label, "transform='rotate(-90)'");
  return fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' role='img' "
      "font-family='sans-serif' font-size='12'>\n<title>{2}</title>\n"
      "<rect width='{0}' height='{1}' fill='#fff'/>\n<g transform='translate({3} {4})' fill='#222'>\n{7}"
      "<rect width='{5}' height='{6}' fill='none' stroke='#555'/>\n"
      "<svg width='{5}' height='{6}'>\n{8}</svg>\n{9}<g text-anchor='middle'>{10}</g>\n</g>\n</svg>\n",
      kWidth, bottom, escaped(plot.title), kLeft, kTop, kFrameWidth, kFrameHeight, frame.grid(), inside,
      outside, labels);
}

}  // namespace thenar::plot
