#pragma once

#include <array>
#include <opencv2/core/mat.hpp>

#include "thenar/synth.hpp"

namespace thenar::synth {

/// Where the hand really is, in pixels whose centres are at whole numbers.
struct Truth {
  cv::Point2f palm_centre;       ///< About halfway from the wrist crease to the root of the middle finger.
  cv::Point2f finger_direction;  ///< A unit vector.
  float palm_width = 0;
  /// From the little finger's to the thumb's. A fist hides them; they are then where they would be.
  std::array<cv::Point2f, 4> webs;
  bool right_hand = false;
};

struct Rendering {
  cv::Mat pixels;  ///< CV_8UC3 in RGB order for a palm, CV_16UC1 for a thermal picture, CV_8UC1 for a fist.
  Truth truth;
};

/// What `synthesize` draws, with the facts that a test needs.
Rendering render(const SyntheticShot& shot);

inline int person_of(int hand) { return hand / 2; }
inline bool is_right(int hand) { return hand % 2 == 1; }

}  // namespace thenar::synth
