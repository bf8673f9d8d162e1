#include "elastic/redundancy.hpp"

#include <bit>
#include <cmath>

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "elastic/redundancy.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace thenar::elastic::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Agreeing bits less disagreeing ones, between a code's cells and as many other bytes.
int agreement(const std::uint8_t* cells, const std::uint8_t* other) {
  const hn::ScalableTag<std::uint8_t> d;
  const hn::Repartition<std::uint64_t, decltype(d)> sums;
  auto different = hn::Zero(sums);
  for (std::size_t at = 0; at < sizeof Code::cells; at += hn::Lanes(d)) {
    different = hn::Add(
        different,
        hn::SumsOf8(hn::PopulationCount(hn::Xor(hn::LoadU(d, cells + at), hn::LoadU(d, other + at)))));
  }
  return Code::kBits - 2 * static_cast<int>(hn::GetLane(hn::SumOfLanes(sums, different)));
}

}  // namespace thenar::elastic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thenar::elastic {

std::uint16_t measure_redundancy(const Code& code) {
  // The code twice over, so that any shift, wrapping round, is an offset.
  constexpr int kCells = sizeof code.cells;
  std::array<std::uint8_t, 2 * std::size_t{kCells}> same;
  std::array<std::uint8_t, 2 * std::size_t{kCells}> turned;
  for (int at = 0; at < kCells; ++at) {
    same[at] = same[at + kCells] = code.cells[at];
    turned[at] = turned[at + kCells] = std::rotl(code.cells[at], 1);
  }
  const auto squared_agreement = [&](const auto& other, int shift) {
    const std::int64_t bits = THENAR_KERNEL(agreement)(code.cells.data(), &other[(shift + kCells) % kCells]);
    return bits * bits;
  };

  // Opposite shifts agree equally, as do the two neighbouring directions, so each is measured once.
  std::int64_t sum = std::int64_t{Code::kBits} * Code::kBits;
  for (int y = -kRedundancyReach; y <= kRedundancyReach; ++y) {
    for (int x = -kRedundancyReach; x <= kRedundancyReach; ++x) {
      const int shift = y * Code::kSide + x;
      if (shift > 0) sum += 2 * squared_agreement(same, shift);
      sum += 2 * squared_agreement(turned, shift);
    }
  }
  // IEEE 754 rounds a square root correctly, so this too is the same on every processor.
  return static_cast<std::uint16_t>(std::sqrt(static_cast<double>(sum)) * Code::kRedundancyUnit /
                                    Code::kBits);
}

}  // namespace thenar::elastic
#endif
