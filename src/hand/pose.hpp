#pragma once

#include "hand/silhouette.hpp"

namespace thenar {

/// Where the body of a hand lies, and how well the model of a hand explains it.
struct HandPose {
  Square body;
  float misfit = 0;  ///< A sum of `deviation`s from the usual proportions.
};

/// Beyond this a shape is not taken for a hand.
inline constexpr float kMostMisfit = 20;

constexpr float deviation(float value, float usual, float spread) {
  return squared((value - usual) / spread);
}

/// A body lies on the hand. Where it leaves the picture there is no telling, which costs a little.
float misfit_of_body(const Silhouette& silhouette, const Square& body);

}  // namespace thenar
