#pragma once

#include <cstdint>
#include <vector>

#include "thenar/score.hpp"

namespace thenar {

/// How many pairs gave each score. Scores come in steps, so this loses nothing, and its size does not
/// depend on the number of pairs.
class ScoreCounts {
 public:
  void add(Score score);

  std::uint64_t total() const { return total_; }
  std::uint64_t at_least(Score score) const;

  /// One more than the highest step that any score took.
  std::size_t steps() const { return counts_.size(); }
  std::uint64_t at_step(std::size_t step) const { return step < counts_.size() ? counts_[step] : 0; }

 private:
  std::vector<std::uint64_t> counts_;
  std::uint64_t total_ = 0;
};

}  // namespace thenar
