#pragma once

#include "image/trace.hpp"
#include "papers/wavelet_svm/haar.hpp"
#include "thenar/method.hpp"

namespace thenar::papers::wavelet_svm {

/// Equation 7, or one of the rules that figure 18 compares it with, on bands of one size.
Subbands fuse_bands(const Subbands& palm, const Subbands& vein, const FusionParameters& parameters);

/// §3: three levels of the palm, one of the veins, whose side is a quarter of the palm's, and back.
cv::Mat1f fuse(const cv::Mat1f& palm, const cv::Mat1f& vein, const FusionParameters& parameters,
               Trace& trace);

}  // namespace thenar::papers::wavelet_svm
