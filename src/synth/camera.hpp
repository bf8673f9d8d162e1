#pragma once

#include <array>
#include <optional>

#include "synth/dice.hpp"
#include "synth/path.hpp"

namespace thenar::synth {

struct Framing {
  cv::Size frame;
  float palm_share = 0;           ///< The palm's usual width, as a share of the frame's shorter side.
  bool thumb_on_left = false;     ///< With the fingers up.
  std::optional<float> rotation;  ///< Radians clockwise.
};

/// Carries places on the hand into the picture for one capture: the skin stretches, the hand tilts and turns,
/// and it is set somewhere in the frame.
class Camera {
 public:
  /// Keeps `outline` in the frame, from the fingers to just past the wrist.
  Camera(const Framing& framing, const Path& outline, Dice& pose, float change);

  /// In pixels, whose centres are at whole numbers.
  cv::Point2f project(Point place) const;

  /// The same view on a grid of another size, laid over the frame as `cv::resize` would lay it.
  Camera resized(cv::Size grid) const;

  cv::Size frame() const { return frame_; }
  /// Pixels per palm width.
  float scale() const { return scale_.x; }

 private:
  struct Ripple {
    Point frequency;
    float phase;
    Point amplitude;
  };

  void fit(const Path& outline, float usual_scale, Dice& pose, float change);

  cv::Size frame_;
  std::array<Ripple, 3> stretch_;
  Point perspective_;
  cv::Matx22f turn_;
  cv::Point2f scale_{1, 1};
  cv::Point2f origin_;
};

}  // namespace thenar::synth
