#pragma once

#include "evaluate/pairing.hpp"
#include "rates/score_counts.hpp"

namespace thenar {

/// Gathers scores into error rates, in memory that grows with the rows and not with the pairs.
class Tally {
 public:
  Tally(const Pairing& pairing, std::size_t rows) : pairing_(pairing), best_(rows) {}

  /// The scores of one probe against its references, in their order.
  void add(std::size_t probe_row, std::span<const Score> scores);

  /// Fills in the pairs and rates, at `evaluation.threshold`. `genuine_attempts` includes refused rows'
  /// pairs.
  void report(std::uint64_t genuine_attempts, Evaluation& evaluation) const;

 private:
  struct BestScores {
    std::optional<Score> genuine;
    std::optional<Score> impostor;
  };

  const Pairing& pairing_;
  ScoreCounts genuine_;
  ScoreCounts impostor_;
  std::vector<BestScores> best_;
};

}  // namespace thenar
