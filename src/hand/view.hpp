#pragma once

#include <vector>

#include "hand/geometry.hpp"
#include "hand/network.hpp"
#include "image/picture.hpp"
#include "thenar/capture.hpp"

namespace thenar {

/// Whether the edge of a picture, which is mostly background, is lighter than the whole.
bool is_on_light(const cv::Mat& grey);

/// A picture as the networks look at it: through windows of any place, turn and size.
class Scene {
 public:
  /// For veins it is grey, and the same whether or not the picture is inverted.
  Scene(const Picture& picture, Trait trait);

  cv::Size size() const { return size_; }

  /// `window` gives, for each pixel of the view, its place in the full-size picture. The channels are
  /// brightness, two colour differences, and 1 inside the picture, as in training/scenes.py.
  Features view(const Placement& window, cv::Size size) const;

 private:
  cv::Size size_;
  std::vector<Level> levels_;  // 8 bits a channel, each half the size of the one before.
};

}  // namespace thenar
