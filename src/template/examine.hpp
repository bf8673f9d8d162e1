#pragma once

#include "hand/find_region.hpp"
#include "template/content.hpp"

namespace thenar {

struct Examination {
  FoundRegion found;
  elastic::Code code;  ///< Of use only if the capture was not refused.
};

/// Every step from a capture to its code, and every check on the way.
Examination examine(const Capture& capture, Trace& trace);

}  // namespace thenar
