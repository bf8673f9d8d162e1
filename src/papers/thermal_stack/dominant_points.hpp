#pragma once

#include <array>
#include <span>

#include "papers/thermal_stack/feature_points.hpp"

namespace thenar::papers::thermal_stack {

/// In the order of equation 11.
enum Feature { mean_x, mean_y, grey_moment, gradient_moment, direction_moment, point_count };
inline constexpr int kFeatures = 6;

/// One resolution of a 256×256 region, and its place in the joined row.
struct Resolution {
  int level;  ///< A cell's side is 2 to this power.
  int side;   ///< Cells.
  int first;

  constexpr int cells() const { return side * side; }
};
inline constexpr std::array<Resolution, 3> kResolutions = {{{3, 32, 0}, {4, 16, 1024}, {5, 8, 1280}}};
inline constexpr int kRowLength = 1344;

/// §V, equations 4 to 7: `kFeatures` rows of `kRowLength` dominant points. Means are measured from the
/// centre of their cell, so an empty cell is all zeros. `order_x` and `order_y` are the k and l of
/// equation 5.
cv::Mat1f dominant_points(std::span<const FeaturePoint> points, int order_x, int order_y);

}  // namespace thenar::papers::thermal_stack
