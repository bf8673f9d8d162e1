#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace thenar {

/// `part` over `whole`, or nothing when there is no whole.
std::optional<double> share(double part, double whole);

/// Whether there are trials enough to expect three errors at this rate.
bool can_measure(std::uint64_t trials, double rate);

/// How false matches trade against false non-matches. A pair matches if it scores the threshold or more.
/// A rate is absent if there are no pairs of a kind that it needs.
class TradeOff {
 public:
  /// The errors with `threshold` as the least score that matches.
  struct Step {
    double threshold;
    double false_matches;
    double false_non_matches;
  };
  /// The pairs with one score. Resampling makes their numbers fractional.
  struct Bin {
    double score;
    double genuine;
    double impostor;
  };

  /// From bins in rising order of score, no two with the same.
  explicit TradeOff(const std::vector<Bin>& bins);

  /// One at each score, from one that accepts every pair; then one at infinity that accepts none.
  const std::vector<Step>& steps() const { return steps_; }
  std::optional<double> fmr(const Step& step) const;
  std::optional<double> fnmr(const Step& step) const;
  const Step& at(double threshold) const;

  /// The mean of the two rates, at the threshold where the larger is least; of several, where they are
  /// nearest.
  std::optional<double> equal_error_rate() const;
  /// The false non-match rate at the lowest threshold whose false match rate is `most` or less.
  std::optional<double> fnmr_at_fmr(double most) const;

 private:
  double genuine() const { return steps_.back().false_non_matches; }
  double impostor() const { return steps_.front().false_matches; }

  std::vector<Step> steps_;
};

}  // namespace thenar
