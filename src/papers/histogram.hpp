#pragma once

#include <array>
#include <opencv2/core/mat.hpp>

namespace thenar::papers {

/// The number of pixels at each level.
std::array<int, 256> histogram_of(const cv::Mat1b& levels);

}  // namespace thenar::papers
