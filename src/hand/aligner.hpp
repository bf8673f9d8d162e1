#pragma once

#include "hand/view.hpp"

namespace thenar {

enum class Grip {
  open,
  fist,    ///< Seen from the back.
  curled,  ///< Fingers lie over the palm.
};

/// Which pixels about a hand belong to it.
struct HandMask {
  cv::Mat evidence;  ///< CV_32F log odds.
  Placement grid;    ///< In the full-size picture.

  /// 255 at each pixel of another grid where the evidence is over `least`.
  cv::Mat where_over(float least, const Placement& other, cv::Size size) const;
  /// The edge of its largest part, in the full-size picture.
  std::vector<Point> outline() const;
};

struct LocatedHand {
  Square body;         ///< In pixels of the full-size picture.
  float evidence = 0;  ///< Log odds that this is the body of a hand.
  Grip grip = Grip::open;
  float openness = 0;  ///< The chance that the hand is open.
  HandMask mask;
};

/// Moves a rough guess onto the body of the hand. The evidence is low if there is none to settle on.
LocatedHand align_body(const Scene& scene, const Square& guess);

}  // namespace thenar
