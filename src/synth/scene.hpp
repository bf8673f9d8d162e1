#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>

#include "synth/anatomy.hpp"
#include "synth/camera.hpp"
#include "thenar/synth.hpp"

namespace thenar::synth {

/// One hand in front of one camera.
struct Scene {
  Dice person;
  Dice hand;
  Dice capture;
  float change;  ///< How much captures vary: 1 in the first session.
  Anatomy anatomy;
  Path outline;
  Camera camera;
};

/// RGB, 8 bits.
cv::Mat photograph_palm(const Scene& scene, std::optional<SyntheticBackground> background);

/// Hundredths of a kelvin, 16 bits.
cv::Mat photograph_heat(const Scene& scene);

/// Grey, 8 bits.
cv::Mat photograph_fist(const Scene& scene);

}  // namespace thenar::synth
