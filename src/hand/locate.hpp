#pragma once

#include <optional>
#include <vector>

#include "hand/aligner.hpp"

namespace thenar {

/// The hands in a picture, at any rotation and on any background, largest first.
std::vector<LocatedHand> locate_hands(const Picture& picture, Trait trait);

/// The largest of them.
std::optional<LocatedHand> locate_hand(const Picture& picture, Trait trait);

}  // namespace thenar
