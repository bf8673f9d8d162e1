#pragma once

#include "papers/region/finger_webs.hpp"

namespace thenar::papers {

/// A shape that the mode method parts from its background.
struct Segment {
  cv::Mat levels;  ///< Median-filtered, in 8 bits, with the shape bright.
  int threshold;
  Silhouette silhouette;
};

struct Finding {
  Segment segment;
  Wrist wrist;
  FingerWebs webs;
};

/// What the papers' steps make of a picture.
struct Search {
  std::optional<Finding> finding;
  std::optional<Segment> by_brightness;  ///< Looked for only where colour cannot do better.
};

/// The papers expect a bright hand on black, entering from below. This runs their steps on a picture's
/// redness and then on its brightness, inverted if the background is the lighter, with a wrist at any side.
Search search_for_webs(const cv::Mat& overview);

}  // namespace thenar::papers
