#pragma once

#include "papers/region/distance_profile.hpp"

namespace thenar::papers {

/// The webs between the four fingers, as they lie with the fingers up, and the thumb's if it shows.
struct FingerWebs {
  /// The papers' FW1 to FW4, counted from the thumb. Without it, the other three from left to right.
  std::vector<Point> in_order() const;

  /// The region (2015 §2.2, steps 5 and 6), with a side of so many distances between FW2 and FW4.
  Square square(float side) const;

  /// Where these webs put the wrist.
  Wrist wrist() const;

  Point left;
  Point middle;
  Point right;
  Point fingers;  ///< A unit vector toward the tips of the middle two.
  std::optional<Point> thumb;
  float misfit = 0;  ///< How unlike a hand's they lie: about 5 is usual.
};

/// The profile's minima that the border's curvature confirms (2015 §2.2, steps 3 and 4), if they lie as the
/// webs of a hand do.
std::optional<FingerWebs> find_finger_webs(const Silhouette& silhouette, const Wrist& wrist);

}  // namespace thenar::papers
