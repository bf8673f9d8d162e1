#include "evaluate/pairing.hpp"

#include <algorithm>

namespace thenar {

Pairing::Pairing(const Manifest& manifest, Roles roles, std::vector<bool> refused)
    : manifest_(manifest), roles_(std::move(roles)), refused_(std::move(refused)) {
  const auto add = [&](std::vector<Side>& sides, std::vector<std::size_t> rows) {
    std::erase_if(rows, [&](std::size_t row) { return refused_[row]; });
    if (rows.empty()) return;
    const Manifest::Row& first = manifest.rows[rows.front()];
    sides.push_back({std::move(rows), first.hand_index, first.person_index});
  };
  for (const std::size_t row : roles_.probes) add(probes_, {row});
  for (const auto& rows : roles_.references) add(references_, rows);
}

std::uint64_t Pairing::pairs() const {
  std::uint64_t count = 0;
  for (std::size_t nth = 0; nth < probes_.size(); ++nth) count += references_of(nth);
  return count;
}

std::string Pairing::key_of(const Side& reference) const {
  const Manifest::Row& row = manifest_.rows[reference.row()];
  return roles_.enrolled ? row.hand : row.key();
}

void Pairing::for_each_lost_genuine_pair(const std::function<void(std::size_t, std::size_t)>& visit) const {
  struct Mate {
    std::size_t row;
    bool lost;
  };
  std::vector<std::vector<Mate>> mates(manifest_.hands);
  for (const auto& rows : roles_.references) {
    mates[manifest_.rows[rows.front()].hand_index].push_back(
        {rows.front(), std::ranges::all_of(rows, [&](std::size_t row) { return refused(row); })});
  }
  for (const std::size_t probe : roles_.probes) {
    for (const auto [row, lost] : mates[manifest_.rows[probe].hand_index]) {
      if ((lost || refused(probe)) && (!roles_.symmetric || row < probe)) visit(probe, row);
    }
  }
}

}  // namespace thenar
