#pragma once

#include "synth/marks.hpp"

namespace thenar::synth {

/// The veins of the back of the hand and forearm, and the patchy small vessels between them. A large vein
/// just under the skin has a strength of 1.
Marks make_veins(const Anatomy& anatomy, Dice dice);

}  // namespace thenar::synth
