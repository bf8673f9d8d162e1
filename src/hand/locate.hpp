#pragma once

#include <optional>

#include "hand/geometry.hpp"
#include "image/picture.hpp"
#include "thenar/capture.hpp"

namespace thenar {

struct LocatedHand {
  Square body;  ///< In pixels of the full-size picture.
  Level mask;   ///< 255 on the hand.
};

/// Finds one hand on a plain background, at any rotation: open, or for veins also as a fist.
std::optional<LocatedHand> locate_hand(const Picture& picture, Trait trait);

}  // namespace thenar
