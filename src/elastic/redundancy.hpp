#pragma once

#include "elastic/code.hpp"

namespace thenar::elastic {

/// Shifts, in cells of a code, over which it is compared with itself.
inline constexpr int kRedundancyReach = 8;

/// The root of the summed squares of the code's correlation with itself, over nearby shifts and the same
/// and neighbouring directions. The chance agreement of two unrelated codes spreads no more than in
/// proportion to the geometric mean of this figure for each, by the Cauchy-Schwarz inequality.
std::uint16_t measure_redundancy(const Code& code);

}  // namespace thenar::elastic
