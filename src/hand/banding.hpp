#pragma once

#include <opencv2/core/mat.hpp>

namespace thenar {

/// Evens out the columns and the rows of CV_32F levels, which lie as the sensor does. Its bands
/// would be lines that every hand shares.
void remove_banding(cv::Mat& levels);

}  // namespace thenar
