#pragma once

#include <span>

#include "thenar/score.hpp"

namespace thenar {

/// One score for a probe against one or more samples of a hand, all of one trait.
Score best_of(std::span<const Score> samples);

/// One score for a palm and veins, taken to be independent between strangers.
Score fuse(Score palm, Score vein);

}  // namespace thenar
