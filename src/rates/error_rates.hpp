#pragma once

#include <optional>

#include "rates/score_counts.hpp"

namespace thenar {

/// `part` over `whole`, or nothing when there is no whole.
std::optional<double> share(std::uint64_t part, std::uint64_t whole);

/// The mean of the false match and false non-match rates, at the threshold where the larger is least.
std::optional<double> equal_error_rate(const ScoreCounts& genuine, const ScoreCounts& impostor);

/// The false non-match rate at the lowest threshold whose false match rate is `fmr` or less.
std::optional<double> fnmr_at_fmr(const ScoreCounts& genuine, const ScoreCounts& impostor, double fmr);

/// Whether there are impostor pairs enough to expect three false matches at this rate.
bool can_measure(const ScoreCounts& impostor, double fmr);

}  // namespace thenar
