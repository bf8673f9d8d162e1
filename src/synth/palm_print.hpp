#pragma once

#include "synth/marks.hpp"

namespace thenar::synth {

/// The lines, creases and grain of the palm and digits. Strength is the share of green light that is lost.
Marks make_palm_print(const Anatomy& anatomy, Dice dice);

}  // namespace thenar::synth
