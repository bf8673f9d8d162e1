#include "score/calibration.hpp"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "elastic/code.hpp"
#include "thenar/result.hpp"

namespace thenar {
namespace {

// The charges for moving parts take about this much from any similarity, however far it spreads.
constexpr double kMovingCharge = 0.03;

// Set from ./run calibrate; docs/accuracy.md gives the pairs that they were fitted to and checked on.
constexpr Tail kPalmTail = {.even_odds = 0.1318, .decade = 0.0092};
constexpr Tail kVeinTail = {.even_odds = 0.1215, .decade = 0.0115};

}  // namespace

Score to_score(double value) { return {std::floor(value * kScoreStepsPerUnit) / kScoreStepsPerUnit}; }

double prominence(double similarity, int redundancy, int other_redundancy) {
  return (similarity + kMovingCharge) * elastic::Code::kRedundancyUnit /
         std::sqrt(1.0 * redundancy * other_redundancy);
}

Score calibrated_score(Trait trait, double prominence, int poses) {
  const Tail tail = trait == Trait::palm ? kPalmTail : kVeinTail;
  const double odds_against =
      std::exp((prominence - tail.even_odds) * (std::numbers::ln10 / tail.decade)) / poses;
  return to_score(std::log10(1 + odds_against));
}

Score threshold_for(double fmr) {
  // Anything looser is a mistake, such as a percentage or a score given as the rate.
  constexpr double kLoosestFmr = 0.1;
  if (fmr > 0 && fmr <= kLoosestFmr) return {-std::log10(fmr)};
  throw Error(ErrorCode::invalid_argument,
              fmt::format("the false match rate must be above 0 and at most {}, such as 1e-6; got {}",
                          kLoosestFmr, fmr));
}

}  // namespace thenar
