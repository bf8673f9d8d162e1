#pragma once

#include <opencv2/core/mat.hpp>

namespace thenar::papers::wavelet_svm {

/// §4.1: the largest magnitude of the four Sobel operators of figure 11. The edge of the picture is repeated.
cv::Mat1f line_strength(const cv::Mat1f& picture);

/// §4.2, equations 8 to 10, started at the mean. Levels above the result are lines.
int iterative_threshold(const cv::Mat1b& levels);

/// §4.3, equation 11: the number of pixels at 255 in each block. `block` divides both
/// sides, and all other pixels are 0.
cv::Mat1f block_counts(const cv::Mat1b& lines, int block);

}  // namespace thenar::papers::wavelet_svm
