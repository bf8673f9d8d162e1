#pragma once

#include "evaluate/pairing.hpp"

namespace thenar {

/// The pairs of highest merit, no two with the same key.
class Leaders {
 public:
  struct Entry {
    double merit;
    std::uint64_t key;
    Pair pair;
  };

  explicit Leaders(std::size_t most) : most_(most) {}

  void offer(const Entry& entry) {
    if (entries_.size() < most_ || entry.merit > entries_.back().merit) admit(entry);
  }
  /// The highest first.
  const std::vector<Entry>& entries() const { return entries_; }

 private:
  void admit(const Entry& entry);

  std::size_t most_;
  std::vector<Entry> entries_;
};

/// How one probe or reference fared against all that it was compared with.
struct Standing {
  std::optional<double> own_hand;      ///< The best score with it.
  std::optional<double> other_people;  ///< The best score with any of their hands.
  Leaders other_hands{kMaxRank};       ///< By score, keyed by hand.

  /// The place of its own hand, from 1, behind any that tie with it. At most one past `kMaxRank`.
  std::optional<std::size_t> rank() const;
};

/// What is kept of single pairs: each side's best rivals, and the worst pairs of all.
class Standings {
 public:
  explicit Standings(const Pairing& pairing);

  void add(const Pair& pair);

  /// In a symmetric pairing the two are the same.
  const Standing& of_probe(std::size_t nth) const { return sides_[nth]; }
  const Standing& of_reference(std::size_t nth) const { return sides_[first_reference_ + nth]; }
  /// One for each hand, or pair of hands, so that a single bad capture cannot fill the list.
  const Leaders& lowest_genuine() const { return lowest_genuine_; }
  const Leaders& highest_impostor() const { return highest_impostor_; }

 private:
  // As many as a reader will look at.
  static constexpr std::size_t kWorstPairs = 12;

  const Pairing& pairing_;
  std::size_t first_reference_;
  std::vector<Standing> sides_;
  Leaders lowest_genuine_{kWorstPairs};
  Leaders highest_impostor_{kWorstPairs};
};

}  // namespace thenar
