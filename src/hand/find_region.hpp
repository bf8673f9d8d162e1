#pragma once

#include "hand/region.hpp"
#include "thenar/capture.hpp"
#include "thenar/result.hpp"

namespace thenar {

/// The region of a capture, or the reason why it has no usable one.
Result<Region> find_region(const Capture& capture);

}  // namespace thenar
