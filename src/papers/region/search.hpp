#pragma once

#include "papers/region/finger_webs.hpp"

namespace thenar::papers {

struct Finding {
  cv::Mat levels;  ///< Median-filtered, with the hand bright.
  int threshold;
  Silhouette silhouette;
  Wrist wrist;
  FingerWebs webs;
};

/// The papers expect a bright hand on black, entering from below. This runs their steps on each way of
/// reading a picture as one, likeliest first, and keeps the webs that lie most like a hand's.
std::optional<Finding> search_for_webs(const cv::Mat& overview);

/// A picture's grey or its red, median-filtered, in 8 bits.
cv::Mat brightness_of(const cv::Mat& overview);

/// The bright shape that the deepest valley of the histogram gives.
std::optional<Silhouette> plain_silhouette(const cv::Mat& bright);

}  // namespace thenar::papers
