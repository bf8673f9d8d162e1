#pragma once

#include <opencv2/core/mat.hpp>

namespace thenar {

/// Whether CV_8UC3 pixels in RGB order were drawn from a thermal camera's palette.
bool looks_like_false_colour(const cv::Mat& rgb);

}  // namespace thenar
