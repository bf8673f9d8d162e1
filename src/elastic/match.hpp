#pragma once

#include <span>

#include "elastic/code.hpp"

namespace thenar::elastic {

/// A code slides over a field by this many cells each way: from -`Field::kMargin` to one short of it.
inline constexpr int kShifts = 2 * Field::kMargin;
/// A code is 4×4 blocks of this side, in 2×2 quadrants.
inline constexpr int kBlockSide = 8;

/// How far a part may move against the whole that it belongs to, as skin does.
struct Slack {
  int reach;      ///< Cells along each axis.
  int step_cost;  ///< Bits charged per cell moved. Lower lets different hands bend into agreement.
};
inline constexpr Slack kBlockSlack = {.reach = 1, .step_cost = 4};
inline constexpr Slack kQuadrantSlack = {.reach = 3, .step_cost = 10};

/// Lowers each of `costs` to the cost of its code against `field`, if that is less: the number of bits that
/// differ, plus the charges for moving, under the best alignment. Arranging the field takes about as long
/// as one comparison, so pass many codes at once.
void lower_costs(const Field& field, std::span<const Code> codes, std::span<std::uint16_t> costs);

/// 1 for identical codes, and a little above 0 for unrelated ones.
constexpr double similarity(int cost) { return 1 - cost / (Code::kBits / 2.0); }

}  // namespace thenar::elastic
