#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace thenar {

/// A grid of cells with `channels` numbers in each, inside a border of one cell of zeros.
class Features {
 public:
  /// Numbers are in fixed point, with this many bits after it, so every processor finds the same hand.
  static constexpr int kBits = 9;
  static constexpr float kOne = 1 << kBits;

  Features(int width, int height, int channels)
      : width_(width),
        height_(height),
        channels_(channels),
        values_(static_cast<std::size_t>(width + 2) * (height + 2) * channels) {}

  int width() const { return width_; }
  int height() const { return height_; }
  int channels() const { return channels_; }
  int row_size() const { return (width_ + 2) * channels_; }

  std::int16_t* at(int x, int y) { return &values_[(y + 1) * row_size() + (x + 1) * channels_]; }
  const std::int16_t* at(int x, int y) const { return &values_[(y + 1) * row_size() + (x + 1) * channels_]; }

  /// The first `Count` numbers of a cell.
  template <std::size_t Count>
  std::array<float, Count> numbers(int x, int y) const {
    std::array<float, Count> all;
    for (std::size_t i = 0; i < Count; ++i) all[i] = at(x, y)[i] / kOne;
    return all;
  }

 private:
  int width_;
  int height_;
  int channels_;
  std::vector<std::int16_t> values_;
};

/// A chain of convolutions, as training/networks.py writes it: the number of layers as an int32, then for
/// each its `Shape`, an int32 bias per output, and int16 weights. Taps run by row, column and input. Weights
/// run by group of `kGroup` outputs, pair of taps, output within the group, and tap within the pair.
class Network {
 public:
  static constexpr int kGroup = 16;
  static constexpr int kWeightBits = 12;  ///< After the point. A bias has `Features::kBits` more.

  struct Shape {
    std::int32_t inputs;  ///< Even.
    std::int32_t outputs;
    std::int32_t side;
    std::int32_t stride;
    std::int32_t padding;    ///< 0 or 1.
    std::int32_t rectified;  ///< Whether negative outputs become 0.
  };
  struct Layer {
    Shape shape;
    const std::int32_t* biases;
    const std::int16_t* weights;
  };

  /// Reads one network and moves `bytes` past it. They are trusted, aligned to 4, and must outlive it.
  explicit Network(const std::byte*& bytes);

  Features operator()(const Features& input) const;

 private:
  std::vector<Layer> layers_;
};

}  // namespace thenar
