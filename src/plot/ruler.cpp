#include "plot/ruler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

namespace thenar::plot {
namespace {

// A position this far outside the range is rounding, not a point beyond the frame.
constexpr double kSlack = 1e-9;

// The least of 1, 2 or 5 times a power of ten that is `least` or more.
double round_step(double least) {
  const double decade = std::pow(10.0, std::floor(std::log10(least)));
  for (const double times : {1, 2, 5}) {
    if (times * decade >= least * (1 - kSlack)) return times * decade;
  }
  return 10 * decade;
}

}  // namespace

double normal_deviate(double share) {
  double low = -40;
  double high = 40;
  for (int halving = 0; halving < 50; ++halving) {
    const double middle = (low + high) / 2;
    (std::erfc(-middle / std::numbers::sqrt2) / 2 < share ? low : high) = middle;
  }
  return (low + high) / 2;
}

Ruler::Ruler(Axis axis, std::span<const double> values)
    : axis_(std::move(axis)), low_(std::numeric_limits<double>::infinity()), high_(-low_) {
  for (const double value : values) {
    if (!can_show(value)) continue;
    low_ = std::min(low_, value);
    high_ = std::max(high_, value);
  }
  if (low_ > high_) low_ = high_ = 0.1;
  if (!axis_.categories.empty()) {
    low_ = -0.5;
    high_ = axis_.categories.size() - 0.5;
  } else if (axis_.scale == Scale::linear) {
    // Divided first, so that the widest range of doubles does not overflow.
    const double range = high_ / 50 - low_ / 50;
    const double margin = range > 0 ? range : std::max(1.0, std::abs(low_)) / 2;
    if (low_ != 0) low_ = std::max(low_ - margin, std::numeric_limits<double>::lowest());
    high_ = std::min(high_ + margin, std::numeric_limits<double>::max());
  } else {
    low_ /= 1.5;
    high_ = axis_.scale == Scale::log ? 1.5 * high_ : std::min(1.5 * high_, (1 + high_) / 2);
  }
  low_ = axis_.low.value_or(low_);
  high_ = axis_.high.value_or(high_);
}

bool Ruler::can_show(double value) const {
  return std::isfinite(value) && (axis_.scale == Scale::linear || value > 0) &&
         (axis_.scale != Scale::normal_deviate || value < 1);
}

double Ruler::straightened(double value) const {
  if (axis_.scale == Scale::linear) return value / 2;
  return axis_.scale == Scale::log ? std::log10(value) : normal_deviate(value);
}

double Ruler::position(double value) const {
  // Far enough that a line toward such a point leaves the frame square to its edge.
  constexpr double kFarOutside = 100;
  if (!can_show(value)) return value > 0 ? kFarOutside : -kFarOutside;
  const double low = straightened(low_);
  const double range = straightened(high_) - low;
  return range > 0 ? std::clamp((straightened(value) - low) / range, -kFarOutside, kFarOutside) : 0.5;
}

// The most wanted first.
std::vector<double> Ruler::round_values(double spacing) const {
  std::vector<double> values;
  if (!axis_.categories.empty()) {
    for (std::size_t nth = 0; nth < axis_.categories.size(); ++nth) values.push_back(nth);
  } else if (axis_.scale == Scale::linear) {
    const double step = round_step(high_ * spacing - low_ * spacing);
    for (int nth = 0; nth <= 1 / spacing; ++nth) values.push_back((std::ceil(low_ / step) + nth) * step);
  } else {
    if (axis_.scale == Scale::normal_deviate) values = {0.5, 0.9, 0.99, 0.999};
    const int top = std::min(std::ceil(std::log10(high_)), 308.0);
    const int bottom = std::floor(std::log10(std::max(low_, std::numeric_limits<double>::min())));
    // Between many decades, further values would only be uneven.
    for (const double times : top - bottom <= 3 ? std::vector{1.0, 5.0, 2.0} : std::vector{1.0}) {
      for (int power = top; power >= bottom; --power) values.push_back(times * std::pow(10.0, power));
    }
  }
  return values;
}

std::string Ruler::label_of(double value) const {
  if (!axis_.categories.empty()) return axis_.categories[static_cast<std::size_t>(value)];
  const double shown = axis_.percent ? 100 * value : value;
  std::string label = fmt::format("{:.9g}", shown + 0.0);  // The sum turns -0 into 0.
  if (const auto padded = label.find("e-0"); padded != std::string::npos) label.erase(padded + 2, 1);
  return axis_.percent ? label + '%' : label;
}

std::vector<Ruler::Tick> Ruler::ticks(double spacing) const {
  std::vector<Tick> ticks;
  for (const double value : round_values(spacing)) {
    const double at = position(value);
    const auto crowds = [&](const Tick& tick) { return std::abs(tick.position - at) < spacing - kSlack; };
    if (at < -kSlack || at > 1 + kSlack) continue;
    if (!axis_.categories.empty() || std::ranges::none_of(ticks, crowds))
      ticks.push_back({at, label_of(value)});
  }
  std::ranges::sort(ticks, {}, &Tick::position);
  return ticks;
}

}  // namespace thenar::plot
