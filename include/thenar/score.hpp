#pragma once

#include <compare>
#include <optional>

#include "thenar/export.hpp"

namespace thenar {

/// −log10 of the chance that two different hands would look this alike: 6 is one in a million.
/// Never negative, with no upper limit, and rounded down to a thousandth.
struct Score {
  double value = 0;

  auto operator<=>(const Score&) const = default;
};

/// The false match rate accepted unless the caller says otherwise.
inline constexpr double kDefaultFmr = 1e-6;

/// The least score that matches at a false match rate. Throws `Error` unless 0 < `fmr` ≤ 0.1.
THENAR_API Score threshold_for(double fmr);

struct Comparison {
  bool match = false;
  Score score;  ///< Of all the traits given, together.
  std::optional<Score> palm;
  std::optional<Score> vein;
  Score threshold;
};

}  // namespace thenar
