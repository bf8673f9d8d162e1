#include "rates/score_counts.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <ranges>
#include <tuple>

#include "rates/scramble.hpp"

namespace thenar {
namespace {

constexpr std::uint64_t kSignBit = std::uint64_t{1} << 63;

// Integers in the same order as the scores. The sum turns -0 into 0.
std::uint64_t as_key(double score) {
  const auto bits = std::bit_cast<std::uint64_t>(score + 0.0);
  return (bits & kSignBit) != 0 ? ~bits : bits | kSignBit;
}

double as_score(std::uint64_t key) {
  return std::bit_cast<double>((key & kSignBit) != 0 ? key ^ kSignBit : ~key);
}

// From 0 to 1, and the same for a pair whichever method scored it, so that samples can be set side by side.
double lot_of(const ScoredPair& pair) { return (scramble(pair.id) >> 11) * 0x1p-53; }

}  // namespace

TradeOff PairSample::under(Draws draws) const {
  std::vector<TradeOff::Bin> bins;
  bins.reserve(entries_.size());
  for (const auto& [score, people, stands_for, genuine] : entries_) {
    if (bins.empty() || bins.back().score != score) bins.push_back({score, 0, 0});
    const float weight = stands_for * draws[people[0]] * (people[0] == people[1] ? 1 : draws[people[1]]);
    (genuine ? bins.back().genuine : bins.back().impostor) += weight;
  }
  return TradeOff(bins);
}

ScoreCounts::ScoreCounts(std::vector<double> exact_at, Limits limits)
    : exact_at_(std::move(exact_at)), limits_(limits), most_bins_(limits.bins), thin_at_(4 * limits.tail) {
  exact_at_.push_back(std::numeric_limits<double>::lowest());  // Rounding must not leave the finite numbers.
}

std::uint64_t ScoreCounts::key_of(double score) const {
  std::uint64_t key = as_key(score) >> digits_dropped_ << digits_dropped_;
  if (digits_dropped_ == 0) return key;
  for (const double mark : exact_at_) {
    if (score >= mark) key = std::max(key, as_key(mark));
  }
  return key;
}

void ScoreCounts::add(const ScoredPair& pair) {
  Bin& bin = bins_[key_of(pair.score)];
  ++bin.counts[pair.genuine];
  ++totals_[pair.genuine];
  if (lot_of(pair) < bin.chance[pair.genuine]) sampled_.push_back(pair);
  if (bins_.size() > most_bins_) coarsen();
  if (sampled_.size() >= thin_at_) thin();
}

std::vector<std::uint64_t> ScoreCounts::sorted_keys() const {
  const auto keys = std::views::keys(bins_);
  std::vector<std::uint64_t> sorted(keys.begin(), keys.end());
  std::ranges::sort(sorted);
  return sorted;
}

void ScoreCounts::coarsen() {
  // Once scores cannot be exact, fewer bins lose little more, and stay in the processor's cache.
  most_bins_ = limits_.bins / 4;
  for (auto keys = sorted_keys(); keys.size() > most_bins_;) {
    ++digits_dropped_;
    for (std::uint64_t& key : keys) key = key_of(as_score(key));
    keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  }
  std::vector<std::pair<std::uint64_t, Bin>> moved;
  std::erase_if(bins_, [&](const auto& entry) {
    const std::uint64_t key = key_of(as_score(entry.first));
    if (key != entry.first) moved.emplace_back(key, entry.second);
    return key != entry.first;
  });
  for (const auto& [key, from] : moved) {
    Bin& into = bins_[key];
    for (const bool genuine : {false, true}) {
      into.counts[genuine] += from.counts[genuine];
      into.chance[genuine] = std::min(into.chance[genuine], from.chance[genuine]);
    }
  }
}

void ScoreCounts::thin() {
  // For each kind of pair, how many are as far into its tail as this bin, or further.
  std::array<std::uint64_t, 2> ranks = {impostor(), 0};
  for (const std::uint64_t key : sorted_keys()) {
    Bin& bin = bins_[key];
    ranks[1] += bin.counts[1];
    for (const bool genuine : {false, true})
      bin.chance[genuine] = 1.0 * limits_.tail / std::max<std::uint64_t>(ranks[genuine], limits_.tail);
    ranks[0] -= bin.counts[0];
  }
  std::erase_if(sampled_, [&](const ScoredPair& pair) {
    return lot_of(pair) >= bins_[key_of(pair.score)].chance[pair.genuine];
  });
  thin_at_ = std::max(thin_at_, 2 * sampled_.size());
}

TradeOff ScoreCounts::trade_off() const {
  std::vector<TradeOff::Bin> bins;
  for (const std::uint64_t key : sorted_keys()) {
    const auto [impostor, genuine] = bins_.at(key).counts;
    bins.push_back({as_score(key), static_cast<double>(genuine), static_cast<double>(impostor)});
  }
  return TradeOff(bins);
}

PairSample ScoreCounts::sample() {
  thin();
  std::ranges::sort(sampled_, {}, [](const ScoredPair& pair) { return std::tie(pair.score, pair.id); });
  std::vector<PairSample::Entry> entries;
  entries.reserve(sampled_.size());
  for (const ScoredPair& pair : sampled_) {
    const std::uint64_t key = key_of(pair.score);
    entries.push_back({as_score(key), pair.people, 1 / bins_[key].chance[pair.genuine], pair.genuine});
  }
  return PairSample(std::move(entries));
}

}  // namespace thenar
