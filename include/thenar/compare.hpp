#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "thenar/export.hpp"
#include "thenar/score.hpp"
#include "thenar/template.hpp"

namespace thenar {

class Poses;

/// A capture prepared for comparison with many templates. Immutable, cheap to copy, and safe to share
/// between threads. Comparing it with a template of the other trait throws `Error`.
class THENAR_API Probe {
 public:
  explicit Probe(const Template& capture);

  Score score(const Template& reference) const;
  /// The same scores as one call each would give, in about two thirds of the time.
  std::vector<Score> scores(std::span<const Template> references) const;

  const Template& source() const { return source_; }
  Trait trait() const { return source_.trait(); }

  /// For the library's own use.
  const Poses& poses() const { return *poses_; }

 private:
  Template source_;
  std::shared_ptr<const Poses> poses_;
};

/// Decides whether two captures show the same hand, accepting strangers at a rate of `fmr` or less.
/// Exchanging the two may change the score a little. Throws `Error` if their traits differ.
THENAR_API Comparison compare(const Template& reference, const Template& probe, double fmr = kDefaultFmr);

/// The same for the palm, the veins or both: each side holds one template per trait, in any order.
/// With both, the score is fused, and a trait that scores under 3 alone holds the result down to its own.
THENAR_API Comparison compare(std::span<const Template> reference, std::span<const Template> probe,
                              double fmr = kDefaultFmr);

/// Writes what `compare` scores for every pair into `scores`, a row for each reference and a column for each
/// probe, on all cores. Throws `Error` unless all are of one trait and `scores` has room for exactly these.
/// `progress` is told of pairs: from any thread, never from two at once. It may throw to stop the work.
THENAR_API void score_matrix(
    std::span<const Template> references, std::span<const Template> probes, std::span<double> scores,
    const std::function<void(std::uint64_t done, std::uint64_t total)>& progress = {});

}  // namespace thenar
