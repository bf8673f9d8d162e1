#pragma once

#include <vector>

#include "synth/dice.hpp"

namespace thenar::synth {

/// Gaussian noise, row by row. Each row is a window on one pool, since a draw per pixel would cost more than
/// the rest of the picture.
class SensorNoise {
 public:
  SensorNoise(int row_length, float deviation, Dice& dice) : dice_(dice), pool_(row_length + kWindows) {
    for (float& value : pool_) value = dice.normal(deviation);
  }

  /// `row` holds at most `row_length` floats, over all its channels.
  void add_to(cv::Mat row) {
    const float* window = &pool_[dice_.below(kWindows)];
    auto* values = row.ptr<float>();
    const int count = row.cols * row.channels();
    for (int i = 0; i < count; ++i) values[i] += window[i];
  }

 private:
  // Enough that nearby rows rarely overlap in step.
  static constexpr int kWindows = 8192;

  Dice& dice_;
  std::vector<float> pool_;
};

}  // namespace thenar::synth
