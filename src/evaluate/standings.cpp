#include "evaluate/standings.hpp"

#include <algorithm>

namespace thenar {

void Leaders::admit(const Entry& entry) {
  if (const auto same = std::ranges::find(entries_, entry.key, &Entry::key); same != entries_.end()) {
    if (same->merit >= entry.merit) return;
    entries_.erase(same);
  } else if (entries_.size() == most_) {
    entries_.pop_back();
  }
  entries_.insert(std::ranges::upper_bound(entries_, entry.merit, std::greater(), &Entry::merit), entry);
}

std::optional<std::size_t> Standing::rank() const {
  if (!own_hand) return std::nullopt;
  return 1 + std::ranges::count_if(other_hands.entries(),
                                   [&](const auto& rival) { return rival.merit >= *own_hand; });
}

Standings::Standings(const Pairing& pairing)
    : pairing_(pairing),
      first_reference_(pairing.roles().symmetric ? 0 : pairing.probes().size()),
      sides_(first_reference_ + pairing.references().size()) {}

void Standings::add(const Pair& pair) {
  const Pairing::Side& probe = pairing_.probes()[pair.probe];
  const Pairing::Side& reference = pairing_.references()[pair.reference];
  const bool genuine = probe.hand == reference.hand;
  const auto raise = [&](std::optional<double>& best) {
    if (best < pair.score) best = pair.score;
  };
  const auto meet = [&](Standing& standing, std::uint32_t hand) {
    if (genuine) return raise(standing.own_hand);
    if (probe.person != reference.person) raise(standing.other_people);
    standing.other_hands.offer({pair.score, hand, pair});
  };
  meet(sides_[pair.probe], reference.hand);
  meet(sides_[first_reference_ + pair.reference], probe.hand);
  if (genuine) return lowest_genuine_.offer({-pair.score, probe.hand, pair});
  const auto [low, high] = std::minmax(probe.hand, reference.hand);
  highest_impostor_.offer({pair.score, std::uint64_t{low} << 32 | high, pair});
}

}  // namespace thenar
