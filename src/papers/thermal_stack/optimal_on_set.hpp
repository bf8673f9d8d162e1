#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace thenar::papers::thermal_stack {

/// Steps 1 and 3 of the design (equation 14), exactly: of the sets of patterns that hold every pattern above
/// each member, the smallest with the least total cost. The number of `costs` is a power of two.
std::vector<bool> optimal_on_set(std::span<const std::int64_t> costs);

}  // namespace thenar::papers::thermal_stack
