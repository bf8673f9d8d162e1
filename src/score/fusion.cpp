#include "score/fusion.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "score/calibration.hpp"

namespace thenar {

Score best_of(std::span<const Score> samples) {
  const Score best = std::ranges::max(samples);
  if (samples.size() == 1) return best;
  // Each sample is another chance for a stranger, however alike the samples are.
  return to_score(std::max(0.0, best.value - std::log10(samples.size())));
}

Score fuse(Score palm, Score vein) {
  // Otherwise a photograph of someone's palm would pass with anyone's veins.
  constexpr Score kLeastForEachTrait{3};
  if (const Score weaker = std::min(palm, vein); weaker < kLeastForEachTrait) return weaker;
  // Fisher's method: two uniform chances multiply to p or less with probability p (1 - ln p).
  const double sum = palm.value + vein.value;
  return to_score(sum - std::log10(1 + sum * std::numbers::ln10));
}

Score fuse_given(std::optional<Score> palm, std::optional<Score> vein) {
  return palm && vein ? fuse(*palm, *vein) : palm.value_or(vein.value_or(Score{}));
}

}  // namespace thenar
