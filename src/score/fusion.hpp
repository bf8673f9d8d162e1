#pragma once

#include "thenar/score.hpp"

namespace thenar {

/// One score for a palm and veins, taken to be independent between strangers.
Score fuse(Score palm, Score vein);

}  // namespace thenar
