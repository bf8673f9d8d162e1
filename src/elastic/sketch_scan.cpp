#include <algorithm>
#include <bit>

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

#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_SCALAR || !HWY_ARCH_X86

// With a population count: each 32-bit lane holds a word of one sketch.
using Words = hn::CappedTag<std::uint32_t, SketchBlock::kSize>;
using Counts = hn::Vec<Words>;

#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_SCALAR

// As many sums as fit in the registers, and a divisor of the number of views.
constexpr int kViewsAtOnce = 17;

HWY_INLINE Counts count_bits(Counts sum, Counts bits) { return hn::Add(sum, hn::PopulationCount(bits)); }
HWY_INLINE Counts total(Counts sum) { return sum; }

#else

constexpr int kViewsAtOnce = 5;

// NEON counts bits within each byte, so the bytes are added once at the end. A byte could reach 256 only if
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

#else

// Without one: each byte lane holds four bits of one sketch, a nibble, which indexes a row of distances that
// the views choose. A row serves two views, one in each half of a byte, so three shuffles and six other
// operations do the work of 24 that XOR and then count.
using Bytes = hn::ScalableTag<std::uint8_t>;
using Sums = hn::ScalableTag<std::uint16_t>;

constexpr int kLanes = hn::MaxLanes(Bytes());
constexpr int kVectors = 2;
constexpr std::size_t kBlocksAtOnce = kVectors * kLanes / SketchBlock::kSize;
// Half a byte can add the distances of three nibbles, and a byte those of 63. Two nibbles of zeros fill the
// last three.
constexpr int kNibbles = Sketch::kBits / 4 + 2;
constexpr int kNibblesInAByte = 63;

// By the nibbles of two views, and then by that of a sketch.
alignas(64) constexpr auto kPairedDistances = [] {
  std::array<std::array<std::uint8_t, 16>, 256> distances{};
  for (unsigned pair = 0; pair < 256; ++pair) {
    for (unsigned stored = 0; stored < 16; ++stored)
      distances[pair][stored] = std::popcount(pair % 16 ^ stored) + 16 * std::popcount(pair / 16 ^ stored);
  }
  return distances;
}();

using ViewPair = std::array<std::uint8_t, kNibbles>;

ViewPair paired(const Sketch& first, const Sketch& second) {
  const auto low = std::bit_cast<std::array<std::uint8_t, sizeof first> >(first);
  const auto high = std::bit_cast<std::array<std::uint8_t, sizeof second> >(second);
  ViewPair pair{};
  for (std::size_t at = 0; at < low.size(); ++at) {
    pair[2 * at] = (low[at] & 0x0F) | high[at] << 4;
    pair[2 * at + 1] = low[at] >> 4 | (high[at] & 0xF0);
  }
  return pair;
}

class NibbleRows {
 public:
  void set(std::size_t nth, const SketchBlock& block) {
    const hn::Full128<std::uint8_t> d;
    for (int word = 0; word < Sketch::kWords; ++word) {
      hn::Vec<decltype(d)> bytes[4];
      hn::LoadInterleaved4(d, reinterpret_cast<const std::uint8_t*>(block.words[word].data()), bytes[0],
                           bytes[1], bytes[2], bytes[3]);
      HWY_UNROLL(4)
      for (int byte = 0; byte < 4; ++byte) {
        const int row = 8 * word + 2 * byte;
        hn::Store(hn::And(bytes[byte], hn::Set(d, 0x0F)), d, &rows_[row][nth * SketchBlock::kSize]);
        hn::Store(hn::ShiftRight<4>(bytes[byte]), d, &rows_[row + 1][nth * SketchBlock::kSize]);
      }
    }
  }

  // Lowers each sketch's place in `least` to its distance from either view.
  HWY_INLINE void lower(const ViewPair& views, std::uint16_t* least) const {
    const Sums wide;
    alignas(64) std::uint16_t totals[2][kVectors * kLanes] = {};
    for (int first = 0; first < kNibbles; first += kNibblesInAByte)
      add_distances(views, first, std::min(first + kNibblesInAByte, kNibbles), totals[0], totals[1]);
    for (int at = 0; at < kVectors * kLanes; at += hn::Lanes(wide)) {
      const auto nearer = hn::Min(hn::Load(wide, totals[0] + at), hn::Load(wide, totals[1] + at));
      hn::Store(hn::Min(nearer, hn::Load(wide, least + at)), wide, least + at);
    }
  }

 private:
  HWY_INLINE void add_distances(const ViewPair& views, int first, int end, std::uint16_t* low_totals,
                                std::uint16_t* high_totals) const {
    const Bytes d;
    // `both` wraps round, which does no harm: taking `high` out of it again leaves the other view's sum.
    hn::Vec<Bytes> both[kVectors];
    hn::Vec<Bytes> high[kVectors];
    for (int v = 0; v < kVectors; ++v) both[v] = high[v] = hn::Zero(d);
    HWY_UNROLL(1)
    for (int row = first; row < end; row += 3) {
      HWY_UNROLL(2)
      for (int v = 0; v < kVectors; ++v) {
        const auto distances = [&](int at) HWY_ATTR {
          return hn::TableLookupBytes(hn::LoadDup128(d, kPairedDistances[views[at]].data()),
                                      hn::Load(d, &rows_[at][v * kLanes]));
        };
        const auto sum = hn::Add(hn::Add(distances(row), distances(row + 1)), distances(row + 2));
        both[v] = hn::Add(both[v], sum);
        high[v] = hn::Add(high[v], hn::ShiftRight<4>(sum));
      }
    }
    HWY_UNROLL(2)
    for (int v = 0; v < kVectors; ++v) {
      add_to(low_totals + v * kLanes, hn::Sub(both[v], hn::ShiftLeft<4>(high[v])));
      add_to(high_totals + v * kLanes, high[v]);
    }
  }

  static HWY_INLINE void add_to(std::uint16_t* totals, hn::Vec<Bytes> sums) {
    const Sums wide;
    const hn::Half<Bytes> half;
    std::uint16_t* upper = totals + kLanes / 2;
    hn::Store(hn::Add(hn::Load(wide, totals), hn::PromoteTo(wide, hn::LowerHalf(half, sums))), wide, totals);
    hn::Store(hn::Add(hn::Load(wide, upper), hn::PromoteTo(wide, hn::UpperHalf(half, sums))), wide, upper);
  }

  alignas(64) std::uint8_t rows_[kNibbles][kVectors * kLanes] = {};
};

void scan_sketches(std::span<const Sketch> views, std::span<const SketchBlock> blocks,
                   std::span<std::uint16_t> distances) {
  std::vector<ViewPair> pairs;
  for (std::size_t view = 0; view < views.size(); view += 2)
    pairs.push_back(paired(views[view], views[std::min(view + 1, views.size() - 1)]));
  NibbleRows rows;
  for (std::size_t first = 0; first < blocks.size(); first += kBlocksAtOnce) {
    const std::size_t count = std::min(kBlocksAtOnce, blocks.size() - first);
    for (std::size_t nth = 0; nth < count; ++nth) rows.set(nth, blocks[first + nth]);
    alignas(64) std::array<std::uint16_t, kVectors * kLanes> least;
    least.fill(Sketch::kBits);
    for (const ViewPair& pair : pairs) rows.lower(pair, least.data());
    std::copy_n(least.begin(), count * SketchBlock::kSize, &distances[first * SketchBlock::kSize]);
  }
}

#endif

}  // namespace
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
