#include "rates/score_counts.hpp"

#include <cmath>

#include "score/calibration.hpp"

namespace thenar {

void ScoreCounts::add(Score score) {
  const auto step = static_cast<std::size_t>(std::lround(score.value * kScoreStepsPerUnit));
  if (step >= counts_.size()) counts_.resize(step + 1);
  ++counts_[step];
  ++total_;
}

std::uint64_t ScoreCounts::at_least(Score score) const {
  std::uint64_t count = 0;
  for (std::size_t step = 0; step < counts_.size(); ++step) {
    if (static_cast<double>(step) / kScoreStepsPerUnit >= score.value) count += counts_[step];
  }
  return count;
}

}  // namespace thenar
