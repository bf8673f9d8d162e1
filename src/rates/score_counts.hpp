#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "rates/error_rates.hpp"
#include "rates/resampling.hpp"

namespace thenar {

struct ScoredPair {
  double score = 0;  ///< Finite, of any range. Higher is more alike.
  bool genuine = false;
  std::array<std::uint32_t, 2> people{};
  std::uint64_t id = 0;  ///< Tells it from the other pairs. It decides whether the pair is sampled.
};

/// Pairs that stand for all that were scored, so that people can be resampled without keeping them all.
class PairSample {
 public:
  struct Entry {
    double score;
    std::array<std::uint32_t, 2> people;
    float stands_for;
    bool genuine;
  };

  /// In rising order of score.
  explicit PairSample(std::vector<Entry> entries) : entries_(std::move(entries)) {}

  TradeOff under(Draws draws) const;
  std::size_t size() const { return entries_.size(); }

 private:
  std::vector<Entry> entries_;
};

/// The scores of any number of pairs, in bounded memory. The order in which they come changes nothing.
///
/// Every pair is counted. When there are more different scores than `Limits::bins`, all are rounded down by
/// as few binary digits as will fit them in a quarter of that, though never past one of `exact_at`.
///
/// The sample holds the `Limits::tail` lowest genuine and highest impostor pairs, where errors come from.
/// Beyond them, the nth is kept with a chance of `tail` / n: each tenfold more pairs adds 2.3 × `tail`.
class ScoreCounts {
 public:
  struct Limits {
    std::size_t bins = 1 << 18;  ///< Holds Thenar's own scores, which come in thousandths, unrounded.
    std::size_t tail = 1 << 13;  ///< Sampling then moves the ends of an interval by about 2% of its rate.
  };

  ScoreCounts(std::vector<double> exact_at, Limits limits);

  void add(const ScoredPair& pair);

  std::uint64_t genuine() const { return totals_[1]; }
  std::uint64_t impostor() const { return totals_[0]; }
  TradeOff trade_off() const;
  PairSample sample();

 private:
  // Each array has the impostor and then the genuine pairs.
  struct Bin {
    std::array<std::uint64_t, 2> counts{};
    std::array<float, 2> chance = {1, 1};  // Of being sampled, when last worked out. It can only fall.
  };

  std::uint64_t key_of(double score) const;
  std::vector<std::uint64_t> sorted_keys() const;
  void coarsen();
  void thin();

  std::vector<double> exact_at_;
  Limits limits_;
  std::size_t most_bins_;
  int digits_dropped_ = 0;
  std::unordered_map<std::uint64_t, Bin> bins_;
  std::array<std::uint64_t, 2> totals_{};
  std::vector<ScoredPair> sampled_;
  std::size_t thin_at_;
};

}  // namespace thenar
