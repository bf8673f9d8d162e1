#pragma once

#include <vector>

#include "hand/silhouette.hpp"

namespace thenar {

/// The space between two fingers: open background, the crease where they touch, or one and then the other.
struct FingerGap {
  Point web;                ///< Where it ends at the palm.
  Point direction;          ///< A unit vector from the web toward the fingertips.
  float length = 0;         ///< Pixels.
  float missed_crease = 0;  ///< Pixels of dark line that run on beyond the web.
};

/// Every notch in the outline that may be a gap, in the outline's order. Each is followed inward for as
/// long as a dark crease continues it in `grey`; with an empty `grey` the outline alone counts.
std::vector<FingerGap> find_finger_gaps(const Silhouette& silhouette, const cv::Mat& grey);

}  // namespace thenar
