#include "image/radiometry.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <opencv2/core.hpp>
#include <vector>

#include "image/faults.hpp"
#include "image/temperatures.hpp"

namespace thenar {
namespace {

// °C. FLIR's own software reports anything colder as this.
constexpr double kColdestReading = -40;
// °C. No camera is calibrated so high.
constexpr double kHottestReading = 5000;

void require(bool holds, std::string_view cause) {
  if (!holds) throw damaged("FLIR", cause);
}

bool is_share(double value) { return value > 0 && value <= 1; }

// In counts, less the offset.
double radiance_at(double kelvin, const PlanckCurve& curve) {
  return curve.r1 / (curve.r2 * (std::exp(curve.b / kelvin) - curve.f));
}

double celsius_at(double radiance, const PlanckCurve& curve) {
  if (radiance <= 0) return kColdestReading;
  const double kelvin = curve.b / std::log(curve.r1 / (curve.r2 * radiance) + curve.f);
  return std::max(kelvin - kZeroCelsiusInKelvin, kColdestReading);
}

double transmission_of(const Atmosphere& air) {
  if (air.stated_transmission != 0) return air.stated_transmission;
  // FLIR's fit to the water that saturated air holds, in g/m³.
  const double t = air.kelvin - kZeroCelsiusInKelvin;
  const double water = air.humidity * std::exp(1.5587 + t * (6.939e-2 + t * (-2.7816e-4 + t * 6.8455e-7)));
  const auto band = [&](double alpha, double beta) {
    return std::exp(-std::sqrt(air.metres) * (alpha + beta * std::sqrt(water)));
  };
  return air.x * band(air.alpha1, air.beta1) + (1 - air.x) * band(air.alpha2, air.beta2);
}

}  // namespace

cv::Mat celsius_from_counts(const cv::Mat1w& counts, const Radiometry& radiometry) {
  const PlanckCurve& curve = radiometry.curve;
  require(
      curve.r1 > 0 && curve.r2 > 0 && curve.b > 0 && std::isfinite(curve.r1 + curve.r2 + curve.b + curve.f),
      "its Planck constants are invalid");
  require(is_share(radiometry.emissivity), "its emissivity is not between 0 and 1");
  require(is_share(radiometry.window_transmission), "its window transmission is not between 0 and 1");
  const double through_air = transmission_of(radiometry.air);
  // In humid air the model can come out slightly above 1.
  require(through_air > 0 && through_air < 2, "its distance, humidity or atmosphere values are invalid");

  // Each thing on the way passes a share of what is behind it, and makes up the rest at its own temperature.
  const auto behind = [&](double share, double kelvin, double radiance) {
    if (share == 1) return radiance;
    require(kelvin > 0, "a temperature of its surroundings is invalid");
    return (radiance - (1 - share) * radiance_at(kelvin, curve)) / share;
  };
  const auto object_radiance = [&](double count) {
    const double before_window =
        behind(radiometry.window_transmission, radiometry.window_kelvin, count + curve.offset);
    return behind(radiometry.emissivity, radiometry.reflected_kelvin,
                  behind(through_air, radiometry.air.kelvin, before_window));
  };
  const double at_zero = object_radiance(0);
  const double per_count = object_radiance(1) - at_zero;

  // A scene has a few thousand levels, far fewer than pixels.
  double least = 0;
  double most = 0;
  cv::minMaxLoc(counts, &least, &most);
  const int first = static_cast<int>(least);
  std::vector<float> table(static_cast<int>(most) - first + 1);
  for (std::size_t i = 0; i < table.size(); ++i) {
    const double celsius = celsius_at(at_zero + per_count * static_cast<double>(first + i), curve);
    require(celsius <= kHottestReading, "its calibration gives no temperature for some pixels");
    table[i] = static_cast<float>(celsius);
  }
  cv::Mat1f celsius(counts.size());
  for (int y = 0; y < counts.rows; ++y) {
    std::transform(counts[y], counts[y] + counts.cols, celsius[y],
                   [&](std::uint16_t count) { return table[count - first]; });
  }
  return celsius;
}

}  // namespace thenar
