#include "hand/network.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "hand/network.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace thenar::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Sums = hn::CappedTag<std::int32_t, Network::kGroup>;

// Twelve sums keep the multipliers busy, and fit beside the weights in sixteen registers.
constexpr int kVectors = hn::MaxLanes(Sums()) < Network::kGroup ? 2 : 1;
constexpr int kMostCells = 12 / kVectors;

// In `add_products`, each lane of `a` and `b` holds two 16-bit numbers, and `sum` gains both of their
// products.
#if HWY_ARCH_ARM_A64 && HWY_TARGET == HWY_NEON
// NEON multiplies and adds in one instruction only if each product has a lane to itself. It has the registers
// for that, so pairs are added at the very end.
using Running = int32x4x2_t;

HWY_INLINE Running starting_at(hn::Vec<Sums> sum) {
  return {vzip1q_s32(sum.raw, vdupq_n_s32(0)), vzip2q_s32(sum.raw, vdupq_n_s32(0))};
}
HWY_INLINE hn::Vec<Sums> total_of(Running sum) { return hn::Vec<Sums>(vpaddq_s32(sum.val[0], sum.val[1])); }
HWY_INLINE Running add_products(hn::Vec<Sums> a, hn::Vec<Sums> b, Running sum) {
  const int16x8_t x = vreinterpretq_s16_s32(a.raw);
  const int16x8_t y = vreinterpretq_s16_s32(b.raw);
  return {vmlal_s16(sum.val[0], vget_low_s16(x), vget_low_s16(y)), vmlal_high_s16(sum.val[1], x, y)};
}
#else
using Running = hn::Vec<Sums>;

HWY_INLINE Running starting_at(hn::Vec<Sums> sum) { return sum; }
HWY_INLINE hn::Vec<Sums> total_of(Running sum) { return sum; }
HWY_INLINE hn::Vec<Sums> add_products(hn::Vec<Sums> a, hn::Vec<Sums> b, hn::Vec<Sums> sum) {
#if HWY_TARGET == HWY_AVX3_DL
  // Every processor of this level has the instruction, but Highway 1.0 does not let the compiler use it.
  asm("vpdpwssd %2, %1, %0" : "+v"(sum.raw) : "v"(a.raw), "v"(b.raw));
  return sum;
#elif HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
  // Here this is one instruction, which keeps the lanes in order and leaves its second sum alone.
  const hn::Repartition<std::int16_t, Sums> halves;
  auto unused = hn::Zero(Sums());
  return hn::ReorderWidenMulAccumulate(Sums(), hn::BitCast(halves, a), hn::BitCast(halves, b), sum, unused);
#else
  const auto low = [](auto pairs) { return hn::ShiftRight<16>(hn::ShiftLeft<16>(pairs)); };
  return hn::Add(sum,
                 hn::Add(hn::Mul(low(a), low(b)), hn::Mul(hn::ShiftRight<16>(a), hn::ShiftRight<16>(b))));
#endif
}
#endif

// `kVectors` vectors of outputs, from `first`, for `Cells` cells.
template <int Cells>
HWY_INLINE void convolve_cells(const Network::Layer& layer, int first, int row_size,
                               const std::int16_t* const* windows, std::int16_t* const* results) {
  const Sums d;
  const int lanes = hn::Lanes(d);
  const int run = layer.shape.side * layer.shape.inputs;
  const int within_group = first % Network::kGroup;
  const auto* weights =
      reinterpret_cast<const std::int32_t*>(layer.weights + (first - within_group) * layer.shape.side * run) +
      within_group;

  Running sums[Cells][kVectors];
  const auto half = hn::Set(d, 1 << (Network::kWeightBits - 1));
  HWY_UNROLL(12)
  for (auto& cell : sums) {
    HWY_UNROLL(2)
    for (int v = 0; v < kVectors; ++v)
      cell[v] = starting_at(hn::Add(hn::LoadU(d, layer.biases + first + v * lanes), half));
  }
  for (std::ptrdiff_t start = 0; start < layer.shape.side * row_size; start += row_size) {
    for (std::ptrdiff_t at = start; at < start + run; at += 2, weights += Network::kGroup) {
      HWY_UNROLL(12)
      for (int cell = 0; cell < Cells; ++cell) {
        std::int32_t pair = 0;
        std::memcpy(&pair, windows[cell] + at, sizeof pair);
        HWY_UNROLL(2)
        for (int v = 0; v < kVectors; ++v) {
          sums[cell][v] = add_products(hn::Set(d, pair), hn::LoadU(d, weights + v * lanes), sums[cell][v]);
        }
      }
    }
  }
  const hn::Rebind<std::int16_t, Sums> narrow;
  const auto floor = hn::Set(d, layer.shape.rectified != 0 ? 0 : std::numeric_limits<std::int16_t>::min());
  HWY_UNROLL(12)
  for (int cell = 0; cell < Cells; ++cell) {
    HWY_UNROLL(2)
    for (int v = 0; v < kVectors; ++v) {
      const auto result = hn::Max(hn::ShiftRight<Network::kWeightBits>(total_of(sums[cell][v])), floor);
      hn::StoreU(hn::DemoteTo(narrow, result), narrow, results[cell] + first + v * lanes);
    }
  }
}

}  // namespace

void convolve(const Network::Layer& layer, const Features& input, Features& output) {
  const Network::Shape& shape = layer.shape;
  const int count = output.width() * output.height();
  for (int start = 0; start < count; start += kMostCells) {
    const std::int16_t* windows[kMostCells];
    std::int16_t* results[kMostCells];
    for (int cell = 0; cell < kMostCells; ++cell) {
      // Past the end the last cell is worked out again.
      const int index = std::min(start + cell, count - 1);
      const int x = index % output.width();
      const int y = index / output.width();
      windows[cell] = input.at(x * shape.stride - shape.padding, y * shape.stride - shape.padding);
      results[cell] = output.at(x, y);
    }
    for (int first = 0; first < shape.outputs; first += kVectors * hn::Lanes(Sums())) {
      count - start == 1 ? convolve_cells<1>(layer, first, input.row_size(), windows, results)
                         : convolve_cells<kMostCells>(layer, first, input.row_size(), windows, results);
    }
  }
}

}  // namespace thenar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thenar {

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
    biases = reinterpret_cast<const std::int32_t*>(bytes);
    weights = reinterpret_cast<const std::int16_t*>(biases + shape.outputs);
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
    THENAR_KERNEL(convolve)(layer, source, output);
    latest = std::move(output);
  }
  return latest;
}

}  // namespace thenar
#endif
