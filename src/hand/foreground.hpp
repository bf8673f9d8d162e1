#pragma once

#include <opencv2/core/mat.hpp>

namespace thenar {

/// An overview as the hand finder sees it: 8 bits a channel.
struct Scene {
  explicit Scene(const cv::Mat& overview);

  cv::Mat grey;
  cv::Mat redness;  ///< Empty when the picture has no colour.
};

/// What may set a hand apart from a plain background. No one cue serves every light and camera.
enum class Cue {
  redness,  ///< Skin of every tone is redder than cloth, paper and shadow.
  brightness,
  darkness,
};

/// 255 where the cue marks the hand, or an empty picture when it marks nothing.
/// `leniency` moves the threshold from its natural place (0) toward the background (1).
cv::Mat find_foreground(const Scene& scene, Cue cue, double leniency);

}  // namespace thenar
