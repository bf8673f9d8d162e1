#pragma once

#include "elastic/code.hpp"
#include "hand/region.hpp"

namespace thenar::elastic {

/// Random bits for the cells that show no line. They follow from the region's content, so that a result
/// repeats, and are independent between any two regions that differ at all.
Field coin_flips(const Region& region);

}  // namespace thenar::elastic
