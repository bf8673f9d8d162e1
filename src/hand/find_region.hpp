#pragma once

#include "hand/aligner.hpp"
#include "hand/quality.hpp"
#include "hand/region.hpp"
#include "image/trace.hpp"
#include "thenar/capture.hpp"

namespace thenar {

struct FoundRegion {
  /// Clockwise from the top left, in the full-size picture. Absent if no hand was found.
  std::optional<std::array<Corner, 4>> corners;
  std::optional<HandMask> mask;  ///< Absent for a crop too.
  Quality quality;
  Region region;  ///< Of use only if `quality` holds no refusal.
};

FoundRegion find_region(const Capture& capture, Trace& trace);

}  // namespace thenar
