#pragma once

#include "evaluate/tally.hpp"

namespace thenar {

/// Grey pixels, row after row.
struct Thumbnail {
  int width = 0;
  std::vector<std::uint8_t> pixels;
};

/// A way of comparing hands, ready to score the pairs of one `Pairing`.
struct Method {
  std::string name;
  ScoreScale scale;
  /// The nth probe's scores against the first `Pairing::references_of(nth)` references. They are finite and
  /// of any range, higher for more alike. Unless they are calibrated, NaN marks a pair that is left out.
  /// Called once for each probe, from all cores.
  std::function<std::vector<double>(std::size_t nth_probe)> scores_of;
  /// What the method saw of a row that was not refused, for the report. It may be left empty.
  std::function<std::vector<Thumbnail>(std::size_t row)> pictures_of;
};

}  // namespace thenar
