#pragma once

#include "hand/cut.hpp"

namespace thenar {

/// The median size of a cutout's variations at three scales, in the capture's own grey levels.
struct Texture {
  float fine = 0;    ///< A pixel or two of the region: wrinkles and the sensor's noise.
  float lines = 0;   ///< As fine as the engine reads for the trait.
  float coarse = 0;  ///< Several pixels: creases and veins.
};

/// A Gaussian blur of CV_32F levels.
cv::Mat smoothed(const cv::Mat& levels, double sigma);

/// The median of CV_32F values, over a sample of the core's known pixels; 0 if there are none.
float median_in_core(const cv::Mat& values, const cv::Mat& known);

Texture measure_texture(const Cutout& cutout, Trait trait);

}  // namespace thenar
