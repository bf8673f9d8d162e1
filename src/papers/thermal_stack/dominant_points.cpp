#include "papers/thermal_stack/dominant_points.hpp"

#include <opencv2/core.hpp>

namespace thenar::papers::thermal_stack {
namespace {

float power(float base, int exponent) {
  float result = 1;
  while (exponent-- > 0) result *= base;
  return result;
}

using Sums = cv::Vec<float, kFeatures>;

int cell_at(int x, int y, const Resolution& resolution) {
  return resolution.first + (y >> resolution.level) * resolution.side + (x >> resolution.level);
}

// Along one axis, from the centre of the cell that holds the position.
float from_centre(float position, const Resolution& resolution) {
  const int side = 1 << resolution.level;
  return position - static_cast<float>(static_cast<int>(position) & -side) -
         0.5F * static_cast<float>(side - 1);
}

// Equations 6 and 7, and equation 5 at order 0. All are sums, so the finest cells add up to the coarser.
cv::Mat1f plain_dominant_points(std::span<const FeaturePoint> points) {
  constexpr Resolution kFinest = kResolutions.front();
  std::vector<Sums> sums(kRowLength);
  for (auto point = points.begin(); point != points.end();) {
    const int cell = cell_at(point->x, point->y, kFinest);
    Sums run;
    for (; point != points.end() && cell_at(point->x, point->y, kFinest) == cell; ++point)
      run += Sums(point->x, point->y, point->grey, point->gradient, point->direction, 1);
    sums[cell] += run;
  }
  cv::Mat1f dominant = cv::Mat1f::zeros(kFeatures, kRowLength);
  for (const Resolution& resolution : kResolutions) {
    for (int i = 0; i < resolution.cells(); ++i) {
      const int x = i % resolution.side << resolution.level;
      const int y = i / resolution.side << resolution.level;
      Sums cell = sums[resolution.first + i];
      if (cell[point_count] == 0) continue;
      if (&resolution != &kResolutions.back()) sums[cell_at(x, y, (&resolution)[1])] += cell;
      cell[mean_x] = from_centre(cell[mean_x] / cell[point_count], resolution);
      cell[mean_y] = from_centre(cell[mean_y] / cell[point_count], resolution);
      for (int feature = 0; feature < kFeatures; ++feature)
        dominant(feature, resolution.first + i) = cell[feature];
    }
  }
  return dominant;
}

}  // namespace

cv::Mat1f dominant_points(std::span<const FeaturePoint> points, int order_x, int order_y) {
  cv::Mat1f dominant = plain_dominant_points(points);
  if (order_x + order_y == 0) return dominant;
  dominant.rowRange(grey_moment, direction_moment + 1) = 0;
  for (const Resolution& resolution : kResolutions) {
    for (const auto& [x, y, grey, gradient, direction] : points) {
      const int cell = cell_at(x, y, resolution);
      const float lever = power(from_centre(x, resolution) - dominant(mean_x, cell), order_x) *
                          power(from_centre(y, resolution) - dominant(mean_y, cell), order_y);
      dominant(grey_moment, cell) += lever * grey;
      dominant(gradient_moment, cell) += lever * gradient;
      dominant(direction_moment, cell) += lever * direction;
    }
  }
  return dominant;
}

}  // namespace thenar::papers::thermal_stack
