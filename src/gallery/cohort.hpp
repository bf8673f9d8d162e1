#pragma once

#include <vector>

#include "thenar/score.hpp"

namespace thenar::gallery {

/// How many other people a probe is also scored against.
inline constexpr std::size_t kCohortSize = 64;

/// A score, less what the same probe's scores against other people show that it would get from anyone:
/// scratches or a fixed pattern are in every capture of a sensor. Never higher than it was.
Score discounted(Score score, std::vector<Score> cohort);

}  // namespace thenar::gallery
