#pragma once

#include <array>
#include <opencv2/core/mat.hpp>

namespace thenar::papers::wavelet_svm {

/// One level of the orthonormal Haar transform (equations 5 and 6; figure 7).
struct Subbands {
  cv::Mat1f approximation;
  std::array<cv::Mat1f, 3> details;  ///< Of horizontal edges, vertical edges and corners.
};

/// `picture` has even sides.
Subbands haar(const cv::Mat1f& picture);
cv::Mat1f inverse_haar(const Subbands& bands);

}  // namespace thenar::papers::wavelet_svm
