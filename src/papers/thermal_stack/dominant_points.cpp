#include "papers/thermal_stack/dominant_points.hpp"

#include <opencv2/core.hpp>

namespace thenar::papers::thermal_stack {
namespace {

float power(float base, int exponent) {
  float result = 1;
  while (exponent-- > 0) result *= base;
  return result;
}

}  // namespace

cv::Mat1f dominant_points(std::span<const FeaturePoint> points, int order_x, int order_y) {
  cv::Mat1f dominant = cv::Mat1f::zeros(kRowLength, kFeatures);
  for (const Resolution& resolution : kResolutions) {
    const int level = resolution.level;
    const int last = (1 << level) - 1;
    const auto from_centre = [&](int position) { return static_cast<float>(position & last) - 0.5F * last; };
    const auto cell_of = [&](const FeaturePoint& point) {
      return dominant[resolution.first + (point.y >> level) * resolution.side + (point.x >> level)];
    };
    for (const FeaturePoint& point : points) {
      float* cell = cell_of(point);
      cell[mean_x] += from_centre(point.x);
      cell[mean_y] += from_centre(point.y);
      cell[point_count] += 1;
    }
    for (int i = 0; i < resolution.cells(); ++i) {
      float* cell = dominant[resolution.first + i];
      for (const Feature mean : {mean_x, mean_y}) cell[mean] /= std::max(cell[point_count], 1.0F);
    }
    for (const FeaturePoint& point : points) {
      float* cell = cell_of(point);
      const float lever = power(from_centre(point.x) - cell[mean_x], order_x) *
                          power(from_centre(point.y) - cell[mean_y], order_y);
      cell[grey_moment] += lever * point.grey;
      cell[gradient_moment] += lever * point.gradient;
      cell[direction_moment] += lever * point.direction;
    }
  }
  return dominant.t();
}

}  // namespace thenar::papers::thermal_stack
