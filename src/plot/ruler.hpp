#pragma once

#include <span>

#include "plot/plot.hpp"

namespace thenar::plot {

/// The number of standard deviations under which this share of a normal distribution lies.
double normal_deviate(double share);

/// An axis with its range settled.
class Ruler {
 public:
  struct Tick {
    double position;
    std::string label;
  };

  Ruler(Axis axis, std::span<const double> values);

  /// From 0 at the low end to 1 at the high end. Always finite.
  double position(double value) const;
  /// Round values, at least `spacing` apart in position.
  std::vector<Tick> ticks(double spacing) const;

 private:
  bool can_show(double value) const;
  double straightened(double value) const;
  std::vector<double> round_values(double spacing) const;
  std::string label_of(double value) const;

  Axis axis_;
  double low_;
  double high_;
};

}  // namespace thenar::plot
