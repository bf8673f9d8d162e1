#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "rates/error_rates.hpp"

namespace thenar::papers {

/// Indices into a matrix that has the features of one presentation in each row.
using Rows = std::vector<int>;
/// The rows of each hand. A hand may have none.
using Cohort = std::vector<Rows>;

Rows all_rows(const Cohort& cohort);

/// Rows that may be fitted on, and rows that may only be tested.
struct Fold {
  Cohort training;
  Cohort test;
};

/// One hand's verifier: the rows that made it and those that it is tested on. Higher scores are more alike.
struct Claim {
  struct Probes {
    Rows rows;
    std::vector<float> scores;
  };

  int hand = 0;
  int fold = 0;
  Rows references;      ///< A machine's positives, or the rows averaged into a template.
  Rows negatives;       ///< wavelet-svm only.
  Rows filter_rows;     ///< thermal-stack only.
  Rows threshold_rows;  ///< thermal-stack only.
  Probes genuine;
  Probes impostor;
};

/// The outcome of a protocol. A score of `threshold` or more is accepted.
struct Trial {
  std::vector<Claim> claims;
  double threshold = 0;
};

/// Seeded draws that are the same with every standard library, as `std::shuffle`'s are not.
class Lots {
 public:
  explicit Lots(std::uint64_t seed) : generator_(seed) {}

  Rows shuffled(Rows rows);

 private:
  std::mt19937_64 generator_;
};

/// FRR and FAR (2015 equations 15 and 16) against the threshold. Throws `Error` unless the claims have both
/// kinds of probe, so every rate of the result is there.
TradeOff trade_off(std::span<const Claim> claims);

/// Where the larger of the two is least (2004 equations 15 to 17): the middle of that stretch.
double least_error_threshold(const TradeOff& curve);

}  // namespace thenar::papers
