#pragma once

#include "hand/cut.hpp"

namespace thenar {

/// The median size of a cutout's variations at two scales, in the capture's own grey levels.
struct Texture {
  float fine = 0;    ///< A pixel or two of the region: wrinkles and the sensor's noise.
  float coarse = 0;  ///< Several pixels: creases and veins.
};

Texture measure_texture(const Cutout& cutout);

}  // namespace thenar
