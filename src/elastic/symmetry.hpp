#pragma once

#include "elastic/code.hpp"

namespace thenar::elastic {

/// The similarity of a region to itself turned half round. Skin is no more like that copy than like a
/// stranger's, but gradients, vignettes and stripes are, and they would match in any two captures.
double half_turn_similarity(const Field& upright, const Code& code);

}  // namespace thenar::elastic
