#pragma once

#include "hand/cut.hpp"

namespace thenar {

/// Marks as unknown what is sharper and rounder than skin ever is: specks, and the edges of shadows and
/// frames. They lie alike in everyone's capture. Returns the share of the skin that plain ones take.
float hide_blemishes(Cutout& cutout, Trait trait);

}  // namespace thenar
