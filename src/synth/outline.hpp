#pragma once

#include <array>

#include "synth/anatomy.hpp"

namespace thenar::synth {

/// The edge of the open hand, from far up the forearm round the little finger to the thumb and back.
Path open_outline(const Anatomy& anatomy);

/// The same for the back of the fist, which ends in a knuckle at each finger's base and hides the thumb.
Path fist_outline(const Anatomy& anatomy);

/// The bottom of each gap between digits, on the open outline, from the little finger's to the thumb's.
std::array<Point, 4> webs_of(const Anatomy& anatomy);

}  // namespace thenar::synth
