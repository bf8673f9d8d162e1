#pragma once

#include <optional>
#include <string>
#include <vector>

namespace thenar::plot {

enum class Scale {
  linear,
  log,
  normal_deviate,  ///< For fractions. Two normal distributions of scores make a straight DET curve on it.
};

struct Axis {
  std::string label;
  Scale scale = Scale::linear;
  /// Fitted to the points if not set. Lines are cut at the frame, and markers outside it are left out.
  std::optional<double> low;
  std::optional<double> high;
  bool percent = false;  ///< Whether 0.01 is labelled 1%.
  /// If given, these label the values 0, 1, 2 and so on, in place of numbers.
  std::vector<std::string> categories;
};

struct Point {
  double x = 0;
  double y = 0;
};

enum class Shape {
  line,
  steps,      ///< Level from each point to the x of the next.
  points,     ///< Markers alone.
  histogram,  ///< Steps, filled down to the axis. The last point only closes the last bin.
  bars,       ///< One at each point, for x a whole number. Several series stand side by side.
};

struct Series {
  std::string name;  ///< In the legend, unless empty.
  std::vector<Point> points;
  Shape shape = Shape::line;
  bool markers = false;
  bool guide = false;  ///< Grey and dashed, as for a threshold or a diagonal.
};

struct Plot {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series;
};

/// A whole SVG file, which can also stand inline in HTML: it has no ids, scripts or style sheets.
/// A value that its scale cannot show, such as 0 on a log axis, lies beyond the frame.
std::string to_svg(const Plot& plot);

}  // namespace thenar::plot
