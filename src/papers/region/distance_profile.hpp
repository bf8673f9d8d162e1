#pragma once

#include <span>

#include "papers/region/silhouette.hpp"

namespace thenar::papers {

/// Where the papers' bottom margin would cross a hand.
struct Wrist {
  Point middle;
  Point up;          ///< A unit vector toward the fingers.
  float radius = 0;  ///< About half the width of the palm, which sets the scale of later steps.
};

/// Where the wrist may be: toward the widest crossing of the picture's margin, as in the papers; then, since
/// a sleeve or a cold palm may leave none, at points all round the shape.
std::vector<Wrist> likely_wrists(const Silhouette& silhouette);

/// The border above the wrist, anticlockwise, and each point's distance from the wrist (2015 equation 3).
struct DistanceProfile {
  DistanceProfile(const Outline& outline, const Wrist& wrist);

  std::vector<Point> border;
  std::vector<float> distances;
};

/// Local minima by a dyadic wavelet transform (2004 §III, step 5). The wavelet is the derivative of a
/// Gaussian, so a minimum is where the transform rises through zero. Each that is found at `coarsest_scale`
/// is followed through two finer scales.
std::vector<int> wavelet_minima(std::span<const float> profile, float coarsest_scale);

}  // namespace thenar::papers
