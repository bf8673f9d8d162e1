#pragma once

#include <optional>
#include <span>

#include "thenar/score.hpp"

namespace thenar {

/// One score for a probe against one or more samples of a hand, all of one trait.
Score best_of(std::span<const Score> samples);

/// One score for a palm and veins, taken to be independent between strangers.
Score fuse(Score palm, Score vein);
/// The same if both are given; otherwise the one that is, or 0.
Score fuse_given(std::optional<Score> palm, std::optional<Score> vein);

}  // namespace thenar
