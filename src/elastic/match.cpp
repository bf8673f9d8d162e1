#include "elastic/match.hpp"

#include <algorithm>

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "elastic/match.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "elastic/block_distances-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace thenar::elastic::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// The costs at every shift of two parts that lie side by side, one in the left half of the code and one in
// the right. A row of both fills the widest vector, so a move up or down never crosses lanes.
class CostTables {
 public:
  static constexpr int kRow = 2 * kShifts;

  std::uint16_t* row(int shift_y) { return &costs_[kRow * (shift_y + 1)]; }

 private:
  // With a spare row at each end, which sideways moves read and never choose.
  alignas(64) std::array<std::uint16_t, std::size_t{kRow} * (kShifts + 2)> costs_{};
};

using Costs = hn::CappedTag<std::uint16_t, CostTables::kRow>;

// The charge for a move of `step` sideways, at each place in a row: prohibitive where it leaves the table.
constexpr auto sideways_charges(int step, int step_cost) {
  std::array<std::uint16_t, CostTables::kRow> charges{};
  for (int at = 0; at < CostTables::kRow; ++at) {
    const int from = at % kShifts + step;
    charges[at] = from < 0 || from >= kShifts ? 0xFFFF : std::max(step, -step) * step_cost;
  }
  return charges;
}

template <Slack Allowed, int Step = Allowed.reach>
HWY_INLINE auto best_sideways(const std::uint16_t* row, int at) {
  const Costs d;
  if constexpr (Step == 0) {
    return hn::Load(d, row + at);
  } else {
    alignas(64) static constexpr auto kLeft = sideways_charges(-Step, Allowed.step_cost);
    alignas(64) static constexpr auto kRight = sideways_charges(Step, Allowed.step_cost);
    const auto left = hn::SaturatedAdd(hn::LoadU(d, row + at - Step), hn::Load(d, &kLeft[at]));
    const auto right = hn::SaturatedAdd(hn::LoadU(d, row + at + Step), hn::Load(d, &kRight[at]));
    return hn::Min(hn::Min(left, right), best_sideways<Allowed, Step - 1>(row, at));
  }
}

// Adds the parts' costs to those of their wholes, letting each part move to where it costs least.
template <Slack Allowed>
HWY_INLINE void join(CostTables& parts, CostTables& wholes, bool first) {
  const Costs d;
  for (int at = 0; at < CostTables::kRow; at += hn::Lanes(d)) {
    hn::Vec<Costs> rows[kShifts];
    HWY_UNROLL(16)
    for (int y = 0; y < kShifts; ++y) rows[y] = best_sideways<Allowed>(parts.row(y), at);
    HWY_UNROLL(16)
    for (int y = 0; y < kShifts; ++y) {
      auto best = rows[y];
      HWY_UNROLL(4)
      for (int step = 1; step <= Allowed.reach; ++step) {
        // Past an edge the last row stands in, at too high a charge to be chosen.
        const auto moved = hn::Min(rows[std::max(y - step, 0)], rows[std::min(y + step, kShifts - 1)]);
        best = hn::Min(best, hn::Add(moved, hn::Set(d, step * Allowed.step_cost)));
      }
      hn::Store(first ? best : hn::Add(best, hn::Load(d, wholes.row(y) + at)), d, wholes.row(y) + at);
    }
  }
}

// The least cost of both halves together.
HWY_INLINE std::uint16_t least(CostTables& halves) {
  const hn::CappedTag<std::uint16_t, kShifts> d;
  auto best = hn::Set(d, 0xFFFF);
  for (int y = 0; y < kShifts; ++y) {
    for (int at = 0; at < kShifts; at += hn::Lanes(d)) {
      best =
          hn::Min(best, hn::Add(hn::Load(d, halves.row(y) + at), hn::Load(d, halves.row(y) + kShifts + at)));
    }
  }
  return hn::GetLane(hn::MinOfLanes(d, best));
}

}  // namespace

void scan(const Field& field, std::span<const Code> codes, std::span<std::uint16_t> costs) {
  constexpr int kHalf = Code::kSide / 2;
  const BlockDistances distances(field);
  std::array<CostTables, 4> blocks;
  CostTables quadrants;
  CostTables halves;
  for (std::size_t i = 0; i < codes.size(); ++i) {
    for (int top = 0; top < Code::kSide; top += kHalf) {
      for (int block = 0; block < 4; ++block) {
        for (int half = 0; half < 2; ++half) {
          distances.measure<CostTables::kRow>(codes[i], half * kHalf + block % 2 * kBlockSide,
                                              top + block / 2 * kBlockSide,
                                              blocks[block].row(0) + half * kShifts);
        }
      }
      HWY_UNROLL(4)
      for (int block = 0; block < 4; ++block) join<kBlockSlack>(blocks[block], quadrants, block == 0);
      join<kQuadrantSlack>(quadrants, halves, top == 0);
    }
    costs[i] = std::min(costs[i], least(halves));
  }
}

}  // namespace thenar::elastic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thenar::elastic {

void lower_costs(const Field& field, std::span<const Code> codes, std::span<std::uint16_t> costs) {
  THENAR_KERNEL(scan)(field, codes, costs);
}

}  // namespace thenar::elastic
#endif
