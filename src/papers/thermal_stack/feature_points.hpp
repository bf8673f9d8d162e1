#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

namespace thenar::papers::thermal_stack {

/// §IV-A, the modified region maximum: 255 at each pixel that is no lower than any in the window round it,
/// and above their mean.
cv::Mat1b region_maxima(const cv::Mat1b& grey, int window);

/// `grey` with its brightest `share` at one level, as if the camera saturated there. The crest of a vein is
/// then level, and is a maximum all along and not only at its warmest spot.
cv::Mat1b saturated(const cv::Mat1b& grey, double share);

/// §IV-B, equation 3. The sixth feature, the count, is 1 for each.
struct FeaturePoint {
  int x = 0;
  int y = 0;
  float grey = 0;
  float gradient = 0;   ///< Grey levels a pixel, by central differences.
  float direction = 0;  ///< Radians, from −π/2 to π/2.
};

/// Row by row. The edge of `grey`, which is at least two pixels wide, is repeated.
std::vector<FeaturePoint> measure_points(const cv::Mat1f& grey, const cv::Mat1b& points);

}  // namespace thenar::papers::thermal_stack
