#pragma once

#include "elastic/code.hpp"
#include "hand/region.hpp"
#include "thenar/capture.hpp"

namespace thenar::elastic {

/// A turn and a change of size, as the step in the region that one cell to the right takes.
struct Pose {
  static constexpr int kUnit = 1 << 16;  ///< One pixel of the region.

  static Pose of(double degrees, double scale);
  static Pose upright() { return of(0, 1); }

  std::int32_t step_x = 0;
  std::int32_t step_y = 0;
};

/// The directions of the region's lines. Integer arithmetic throughout: the same on every processor.
Field encode(const Region& region, Trait trait, Pose pose);

/// The code to store, from the field of the upright pose.
Code to_code(const Field& upright);

}  // namespace thenar::elastic
