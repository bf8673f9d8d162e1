#pragma once

#include "evaluate/groups.hpp"
#include "evaluate/standings.hpp"
#include "rates/score_counts.hpp"

namespace thenar {

/// What a method's scores mean.
struct ScoreScale {
  bool calibrated = false;          ///< Whether they are `Score`s, which promise a false match rate.
  std::optional<double> threshold;  ///< The least that matches, if the method decides.
  bool sampled = false;             ///< Whether only some pairs are scored, so that no probe has a rank.
};

/// Gathers one method's scores, in any order, into error rates. Memory grows with rows and not with pairs.
class Tally {
 public:
  /// It refers to `pairing`.
  Tally(const Pairing& pairing, ScoreScale scale, Groups groups = {});

  void add(const Pair& pair);

  ErrorRates rates();
  std::vector<GroupRates> rates_by_group();
  /// This tally's rates, and how far they lie above those of `baseline`.
  OtherRates rates_against(Tally& baseline, const ErrorRates& baseline_rates);

  TradeOff trade_off() const { return whole_.scores.trade_off(); }
  const Standings& standings() const { return standings_; }

 private:
  // What is gathered for all rows, and again for each group.
  struct Sheet {
    ScoreCounts scores;
    ShareByPerson rejected;  // Of genuine pairs, compared or not.
    std::vector<std::size_t> rows;
    std::vector<std::uint32_t> probes;
  };

  template <typename Visit>
  void for_each_sheet(std::size_t probe_row, std::size_t reference_row, const Visit& visit);
  ErrorRates rates_of(Sheet& sheet) const;

  const Pairing& pairing_;
  ScoreScale scale_;
  Groups groups_;
  Standings standings_;
  Sheet whole_;
  std::vector<Sheet> sheets_;
};

}  // namespace thenar
