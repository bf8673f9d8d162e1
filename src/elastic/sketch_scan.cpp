#include <algorithm>

#include "elastic/sketch.hpp"

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "elastic/sketch_scan.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace thenar::elastic::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<std::uint32_t, SketchBlock::kSize>;
using Counts = hn::Vec<Words>;

#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_SCALAR

// As many sums as fit in the registers, and a divisor of the number of views.
constexpr int kViewsAtOnce = 17;

HWY_INLINE Counts count_bits(Counts sum, Counts bits) { return hn::Add(sum, hn::PopulationCount(bits)); }
HWY_INLINE Counts total(Counts sum) { return sum; }

#else

constexpr int kViewsAtOnce = 5;

// Bits are counted within each byte, and the bytes added once at the end. A byte could reach 256 only if
// every bit differed, and a view that far away is never the nearest.
HWY_INLINE Counts count_bits(Counts sum, Counts bits) {
  const hn::Repartition<std::uint8_t, Words> bytes;
  return hn::BitCast(
      Words(), hn::SaturatedAdd(hn::BitCast(bytes, sum), hn::PopulationCount(hn::BitCast(bytes, bits))));
}

HWY_INLINE Counts total(Counts sum) {
  const auto low_bytes = hn::Set(Words(), 0x00FF00FF);
  const auto pairs = hn::Add(hn::And(sum, low_bytes), hn::And(hn::ShiftRight<8>(sum), low_bytes));
  return hn::Add(hn::And(pairs, hn::Set(Words(), 0xFFFF)), hn::ShiftRight<16>(pairs));
}

#endif

HWY_INLINE Counts least_distance(const Sketch* views, const SketchBlock& block, std::size_t lane) {
  const Words d;
  Counts sums[kViewsAtOnce];
  HWY_UNROLL(17)
  for (Counts& sum : sums) sum = hn::Zero(d);
  HWY_UNROLL(1)
  for (int word = 0; word < Sketch::kWords; ++word) {
    const auto stored = hn::Load(d, &block.words[word][lane]);
    HWY_UNROLL(17)
    for (int view = 0; view < kViewsAtOnce; ++view)
      sums[view] = count_bits(sums[view], hn::Xor(stored, hn::Set(d, views[view].words[word])));
  }
  Counts least = total(sums[0]);
  HWY_UNROLL(17)
  for (int view = 1; view < kViewsAtOnce; ++view) least = hn::Min(least, total(sums[view]));
  return least;
}

}  // namespace

void scan_sketches(std::span<const Sketch> views, std::span<const SketchBlock> blocks,
                   std::span<std::uint16_t> distances) {
  const Words d;
  const hn::Rebind<std::uint16_t, Words> halves;
  std::vector<Sketch> padded(views.begin(), views.end());
  while (padded.size() % kViewsAtOnce != 0) padded.push_back(views.back());
  for (std::size_t block = 0; block < blocks.size(); ++block) {
    for (const auto& words : blocks[std::min(block + 1, blocks.size() - 1)].words)
      hwy::Prefetch(words.data());
    for (std::size_t lane = 0; lane < SketchBlock::kSize; lane += hn::Lanes(d)) {
      Counts least = hn::Set(d, Sketch::kBits);
      for (std::size_t first = 0; first < padded.size(); first += kViewsAtOnce)
        least = hn::Min(least, least_distance(&padded[first], blocks[block], lane));
      hn::StoreU(hn::TruncateTo(halves, least), halves, &distances[block * SketchBlock::kSize + lane]);
    }
  }
}

}  // namespace thenar::elastic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thenar::elastic {

void least_distances(std::span<const Sketch> views, std::span<const SketchBlock> blocks,
                     std::span<std::uint16_t> distances) {
  THENAR_KERNEL(scan_sketches)(views, blocks, distances);
}

}  // namespace thenar::elastic
#endif
