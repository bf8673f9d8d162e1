#include "elastic/match.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "elastic/match.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "elastic/block_distances-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace thenar::elastic::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Costs = hn::CappedTag<std::uint16_t, 2 * kShifts>;

constexpr std::uint16_t kImpossible = 0xFFFF;
constexpr int kTableSize = kShifts * kShifts;

// The cost of each of `Count` parts at every shift. Impossible rows lie between the tables, so that a
// move up or down needs no case for the edges.
template <int Count>
class CostTables {
 public:
  CostTables() { costs_.fill(kImpossible); }
  std::uint16_t* operator[](int part) { return &costs_[kGap + part * (kTableSize + kGap)]; }

 private:
  static constexpr int kGap = 4 * kShifts;
  static_assert(kGap >= kQuadrantSlack.reach * kShifts && kGap >= kBlockSlack.reach * kShifts);

  alignas(64) std::array<std::uint16_t, kGap + Count*(kTableSize + kGap)> costs_;
};

// The charge for a move of `step` sideways, over two rows of a table; impossible where it leaves the row.
constexpr auto sideways_charges(int step, int step_cost) {
  std::array<std::uint16_t, 2 * kShifts> charges{};
  for (int at = 0; at < 2 * kShifts; ++at) {
    const int from = at % kShifts + step;
    charges[at] = from < 0 || from >= kShifts ? kImpossible : std::max(step, -step) * step_cost;
  }
  return charges;
}

template <Slack Allowed, int Step = Allowed.reach>
HWY_INLINE auto best_sideways(const std::uint16_t* table, int at) {
  const Costs d;
  if constexpr (Step == 0) {
    return hn::Load(d, table + at);
  } else {
    alignas(64) static constexpr auto kLeft = sideways_charges(-Step, Allowed.step_cost);
    alignas(64) static constexpr auto kRight = sideways_charges(Step, Allowed.step_cost);
    const auto left = hn::SaturatedAdd(hn::LoadU(d, table + at - Step), hn::Load(d, &kLeft[at % kShifts]));
    const auto right = hn::SaturatedAdd(hn::LoadU(d, table + at + Step), hn::Load(d, &kRight[at % kShifts]));
    return hn::Min(hn::Min(left, right), best_sideways<Allowed, Step - 1>(table, at));
  }
}

template <Slack Allowed>
HWY_INLINE auto best_upright(const std::uint16_t* costs) {
  const Costs d;
  auto best = hn::Load(d, costs);
  HWY_UNROLL(4)
  for (int step = 1; step <= Allowed.reach; ++step) {
    const auto moved = hn::Min(hn::LoadU(d, costs - step * kShifts), hn::LoadU(d, costs + step * kShifts));
    best = hn::Min(best, hn::SaturatedAdd(moved, hn::Set(d, step * Allowed.step_cost)));
  }
  return best;
}

// Joins every four parts into a whole, letting each part move to where it costs least.
template <Slack Allowed, int Count>
HWY_INLINE void join(CostTables<Count>& parts, CostTables<Count>& moved, CostTables<Count / 4>& wholes) {
  const Costs d;
  for (int part = 0; part < Count; ++part) {
    HWY_UNROLL(8)
    for (int at = 0; at < kTableSize; at += hn::Lanes(d))
      hn::Store(best_sideways<Allowed>(parts[part], at), d, moved[part] + at);
  }
  for (int whole = 0; whole < Count / 4; ++whole) {
    for (int at = 0; at < kTableSize; at += hn::Lanes(d)) {
      const auto part = [&](int index)
                            HWY_ATTR { return best_upright<Allowed>(moved[4 * whole + index] + at); };
      hn::Store(hn::Add(hn::Add(part(0), part(1)), hn::Add(part(2), part(3))), d, wholes[whole] + at);
    }
  }
}

HWY_INLINE std::uint16_t least(const std::uint16_t* table) {
  const Costs d;
  auto best = hn::Load(d, table);
  for (int at = hn::Lanes(d); at < kTableSize; at += hn::Lanes(d))
    best = hn::Min(best, hn::Load(d, table + at));
  return hn::GetLane(hn::MinOfLanes(d, best));
}

}  // namespace

void scan(const Field& field, std::span<const Code> codes, std::span<std::uint16_t> costs) {
  const BlockDistances distances(field);
  CostTables<16> blocks;
  CostTables<16> moved_blocks;
  CostTables<4> quadrants;
  CostTables<4> moved_quadrants;
  CostTables<1> whole;
  for (std::size_t i = 0; i < codes.size(); ++i) {
    // Blocks are numbered quadrant by quadrant.
    for (int block = 0; block < 16; ++block) {
      const int column = (block & 1) | (block >> 1 & 2);
      const int row = (block >> 1 & 1) | (block >> 2 & 2);
      distances.measure(codes[i], column * kBlockSide, row * kBlockSide, blocks[block]);
    }
    join<kBlockSlack>(blocks, moved_blocks, quadrants);
    join<kQuadrantSlack>(quadrants, moved_quadrants, whole);
    costs[i] = std::min(costs[i], least(whole[0]));
  }
}

}  // namespace thenar::elastic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thenar::elastic {

HWY_EXPORT(scan);

void lower_costs(const Field& field, std::span<const Code> codes, std::span<std::uint16_t> costs) {
  HWY_DYNAMIC_DISPATCH(scan)(field, codes, costs);
}

}  // namespace thenar::elastic
#endif
