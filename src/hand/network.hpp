#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace thenar {

/// A grid of cells with `channels` numbers in each, inside a border of one cell of zeros.
class Features {
 public:
  Features(int width, int height, int channels)
      : width_(width),
        height_(height),
        channels_(channels),
        values_(static_cast<std::size_t>(width + 2) * (height + 2) * channels) {}

  int width() const { return width_; }
  int height() const { return height_; }
  int channels() const { return channels_; }
  int row_size() const { return (width_ + 2) * channels_; }

  float* at(int x, int y) { return &values_[(y + 1) * row_size() + (x + 1) * channels_]; }
  const float* at(int x, int y) const { return &values_[(y + 1) * row_size() + (x + 1) * channels_]; }

 private:
  int width_;
  int height_;
  int channels_;
  std::vector<float> values_;
};

/// A chain of convolutions, as training/networks.py writes it: the number of layers as an int32, then for
/// each its `Shape`, a float32 bias per output, and bfloat16 weights by group of `kGroup` outputs, row,
/// column, input, and output within the group.
class Network {
 public:
  static constexpr int kGroup = 16;

  struct Shape {
    std::int32_t inputs;
    std::int32_t outputs;
    std::int32_t side;
    std::int32_t stride;
    std::int32_t padding;    ///< 0 or 1.
    std::int32_t rectified;  ///< Whether negative outputs become 0.
  };
  struct Layer {
    Shape shape;
    const float* biases;
    const std::uint16_t* weights;
  };

  /// Reads one network and moves `bytes` past it. They are trusted, aligned to 4, and must outlive it.
  explicit Network(const std::byte*& bytes);

  Features operator()(const Features& input) const;

 private:
  std::vector<Layer> layers_;
};

}  // namespace thenar
