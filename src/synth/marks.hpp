#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "synth/anatomy.hpp"
#include "synth/camera.hpp"

namespace thenar::synth {

/// One touch of a soft, round brush.
struct Dab {
  Point place;
  float width = 0;     ///< In palm widths, at half strength.
  float strength = 0;  ///< At the middle, in the unit of the layer that is painted.
};

/// Everything on a hand is kept as marks and painted after the camera has moved them, so nothing is resampled
/// and a larger picture shows more.
struct Marks {
  std::vector<Dab> spots;
  std::vector<std::vector<Dab>> lines;

  /// A line that thins and fades toward both ends.
  void add_tapered(const Path& path, float width, float strength);

  /// Spots of both signs all over `limb` and a little beyond, `density` to the square palm width.
  void add_mottle(const Limb& limb, float density, float width, float strength, Dice& dice);
};

/// The palm and the near forearm, as areas to scatter marks over.
inline const Limb kPalmArea{{0.08F, -0.8F}, 0, 1.45F, 1.3F};
inline const Limb kForearmArea{{0, -0.8F}, kPi, 1.6F, 0.9F};

/// The sum of the marks as the camera sees them, blurred with a deviation of `blur` pixels (0.5 or more).
cv::Mat1f paint(const Marks& marks, const Camera& camera, float blur);

}  // namespace thenar::synth
