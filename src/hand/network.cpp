#include "hand/network.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hand/network.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace thenar::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, Network::kGroup>;

// Twelve sums keep two multiply-add units busy, and fit beside the weights in sixteen registers.
constexpr int kVectors = hn::MaxLanes(Floats()) < Network::kGroup ? 2 : 1;
constexpr int kCells = 12 / kVectors;

// `kVectors` vectors of outputs, from `first`, for `kCells` cells.
HWY_INLINE void convolve_cells(const Network::Layer& layer, int first, int row_size,
                               const float* const* windows, float* const* results) {
  const Floats d;
  const hn::Rebind<std::uint16_t, Floats> halves;
  const hn::RebindToUnsigned<Floats> words;
  const int lanes = hn::Lanes(d);
  const int run = layer.shape.side * layer.shape.inputs;
  const int within_group = first % Network::kGroup;
  const std::uint16_t* weights =
      layer.weights + (first - within_group) * layer.shape.side * run + within_group;

  hn::Vec<Floats> sums[kCells][kVectors];
  HWY_UNROLL(12)
  for (auto& cell : sums) {
    HWY_UNROLL(2)
    for (int v = 0; v < kVectors; ++v) cell[v] = hn::LoadU(d, layer.biases + first + v * lanes);
  }
  for (std::ptrdiff_t start = 0; start < layer.shape.side * row_size; start += row_size) {
    for (std::ptrdiff_t at = start; at < start + run; ++at, weights += Network::kGroup) {
      hn::Vec<Floats> weight[kVectors];
      HWY_UNROLL(2)
      for (int v = 0; v < kVectors; ++v) {
        weight[v] =
            hn::BitCast(d, hn::ShiftLeft<16>(hn::PromoteTo(words, hn::LoadU(halves, weights + v * lanes))));
      }
      HWY_UNROLL(12)
      for (int cell = 0; cell < kCells; ++cell) {
        const auto input = hn::Set(d, windows[cell][at]);
        HWY_UNROLL(2)
        for (int v = 0; v < kVectors; ++v) sums[cell][v] = hn::MulAdd(input, weight[v], sums[cell][v]);
      }
    }
  }
  const auto floor = hn::Set(d, layer.shape.rectified != 0 ? 0 : std::numeric_limits<float>::lowest());
  HWY_UNROLL(12)
  for (int cell = 0; cell < kCells; ++cell) {
    HWY_UNROLL(2)
    for (int v = 0; v < kVectors; ++v)
      hn::StoreU(hn::Max(sums[cell][v], floor), d, results[cell] + first + v * lanes);
  }
}

}  // namespace

void convolve(const Network::Layer& layer, const Features& input, Features& output) {
  const Network::Shape& shape = layer.shape;
  const int count = output.width() * output.height();
  for (int start = 0; start < count; start += kCells) {
    const float* windows[kCells];
    float* results[kCells];
    for (int cell = 0; cell < kCells; ++cell) {
      // Past the end the last cell is worked out again.
      const int index = std::min(start + cell, count - 1);
      const int x = index % output.width();
      const int y = index / output.width();
      windows[cell] = input.at(x * shape.stride - shape.padding, y * shape.stride - shape.padding);
      results[cell] = output.at(x, y);
    }
    for (int first = 0; first < shape.outputs; first += kVectors * hn::Lanes(Floats())) {
      convolve_cells(layer, first, input.row_size(), windows, results);
    }
  }
}

}  // namespace thenar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thenar {

HWY_EXPORT(convolve);

Network::Network(const std::byte*& bytes) {
  const auto read = [&](auto& value) {
    std::memcpy(&value, bytes, sizeof value);
    bytes += sizeof value;
  };
  std::int32_t count = 0;
  read(count);
  layers_.resize(count);
  for (auto& [shape, biases, weights] : layers_) {
    read(shape);
    biases = reinterpret_cast<const float*>(bytes);
    weights = reinterpret_cast<const std::uint16_t*>(biases + shape.outputs);
    bytes =
        reinterpret_cast<const std::byte*>(weights + shape.outputs * shape.side * shape.side * shape.inputs);
  }
}

Features Network::operator()(const Features& input) const {
  Features latest(0, 0, 0);
  for (const Layer& layer : layers_) {
    const Features& source = &layer == layers_.data() ? input : latest;
    const Shape& shape = layer.shape;
    const auto reduced = [&](int size) { return (size + 2 * shape.padding - shape.side) / shape.stride + 1; };
    Features output(reduced(source.width()), reduced(source.height()), shape.outputs);
    HWY_DYNAMIC_DISPATCH(convolve)(layer, source, output);
    latest = std::move(output);
  }
  return latest;
}

}  // namespace thenar
#endif
