#pragma once

#include "thenar/capture.hpp"
#include "thenar/score.hpp"

namespace thenar {

inline constexpr int kScoreStepsPerUnit = 1000;

/// Rounds down to a step, so that a printed score and its decision always agree.
Score to_score(double value);

/// A similarity in units of how far it would spread by chance for two codes of these redundancies.
/// Unlike similarity itself, it is distributed alike for strangers on sharp, blurred and striped pictures.
double prominence(double similarity, int redundancy, int other_redundancy);

/// At one pose, the odds that a stranger reaches a prominence fall tenfold with each `decade` beyond
/// `even_odds`. Measured tails fall faster than that, so the line errs on the safe side where it is extended.
struct Tail {
  double even_odds;
  double decade;
};

/// The score of the best prominence among `poses` tries.
Score calibrated_score(Trait trait, double prominence, int poses);

}  // namespace thenar
