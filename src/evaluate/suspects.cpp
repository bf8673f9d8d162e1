#include "evaluate/suspects.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace thenar {
namespace {

using Kind = SuspectedLabel::Kind;

class Inquiry {
 public:
  Inquiry(const Pairing& pairing, const Standings& standings, double telling)
      : pairing_(pairing), standings_(standings), telling_(telling) {}

  // Each side that matches another hand counts against its own hand's label, or against its own.
  void hear(const Pairing::Side& side, const Standing& standing) {
    for (const auto& [score, other_hand, pair] : standing.other_hands.entries()) {
      if (score < telling_) break;
      if (matches_only_others(standing)) return note(Kind::wrong_hand, side, other_hand, pair);
      // A misfiled row matches all of its true hand's rows, which are not to blame.
      if (!matches_only_others(standings_.of_probe(pair.probe)) &&
          !matches_only_others(standings_.of_reference(pair.reference)))
        note(Kind::same_hand, side, other_hand, pair);
    }
  }

  std::vector<Suspect> findings() const {
    std::vector<Suspect> suspects;
    for (const auto& [charge, suspect] : cases_) {
      const auto& [kind, hand, other_hand] = charge;
      // Two names for one hand are found from both; one finding is enough.
      if (kind == Kind::wrong_hand || hand < other_hand || !cases_.contains({kind, other_hand, hand}))
        suspects.push_back(suspect);
    }
    std::ranges::sort(suspects, {}, [](const Suspect& suspect) {
      return std::pair(-suspect.label.score, suspect.evidence.id());
    });
    return suspects;
  }

 private:
  bool matches_only_others(const Standing& standing) const {
    return standing.own_hand && *standing.own_hand < telling_;
  }

  void note(Kind kind, const Pairing::Side& side, std::uint64_t other_hand, const Pair& pair) {
    const auto& rows = pairing_.manifest().rows;
    const Pairing::Side& probe = pairing_.probes()[pair.probe];
    const Pairing::Side& other = probe.hand == other_hand ? probe : pairing_.references()[pair.reference];
    const Suspect first{{kind, rows[side.row()].hand, rows[other.row()].hand}, pair};
    Suspect& suspect = cases_.try_emplace({kind, side.hand, other_hand}, first).first->second;
    for (const std::size_t row : side.rows) suspect.label.files.push_back(rows[row].key());
    if (pair.score > suspect.evidence.score) suspect.evidence = pair;
    suspect.label.score = suspect.evidence.score;
  }

  const Pairing& pairing_;
  const Standings& standings_;
  double telling_;
  std::map<std::tuple<Kind, std::uint64_t, std::uint64_t>, Suspect> cases_;
};

}  // namespace

std::vector<Suspect> suspect_labels(const Pairing& pairing, const Standings& standings) {
  // By chance, at most one evaluation in a thousand has a pair of different hands that scores this.
  const double telling = 3 + std::log10(std::max<double>(pairing.pairs(), 1000));
  Inquiry inquiry(pairing, standings, telling);
  for (std::size_t nth = 0; nth < pairing.references().size(); ++nth)
    inquiry.hear(pairing.references()[nth], standings.of_reference(nth));
  for (std::size_t nth = 0; !pairing.roles().symmetric && nth < pairing.probes().size(); ++nth)
    inquiry.hear(pairing.probes()[nth], standings.of_probe(nth));
  return inquiry.findings();
}

}  // namespace thenar
