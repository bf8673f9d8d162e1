#include "gallery/judge.hpp"

#include <algorithm>
#include <set>

#include "gallery/cohort.hpp"
#include "score/fusion.hpp"

namespace thenar::gallery {

const std::vector<Judge::Bystander>& Judge::cohort_of(const Probe& probe) {
  if (const auto known = cohorts_.find(&probe); known != cohorts_.end()) return known->second;
  const auto people = view_.cohort(probe.trait());
  const std::vector<Score> scores = probe.poses().scores(people->codes);
  std::vector<Bystander> cohort(scores.size());
  for (std::size_t i = 0; i < cohort.size(); ++i) cohort[i] = {people->ids[i], scores[i]};
  return cohorts_[&probe] = std::move(cohort);
}

Score Judge::score(const Probe& probe, std::span<const elastic::Code> codes, std::string_view id) {
  std::vector<Score> others;
  for (const Bystander& bystander : cohort_of(probe))
    if (bystander.id != id) others.push_back(bystander.score);
  return discounted(best_of(probe.poses().scores(codes)), std::move(others));
}

Judge::Verdict Judge::verdict(std::span<const Probe> presented, const Record& person, Score threshold) {
  Verdict verdict{{.threshold = threshold}};
  for (const Trait trait : kTraits)
    if (person.needs(trait) && std::ranges::count(presented, trait, &Probe::trait) == 0)
      verdict.missing = trait;

  std::vector<Score> by_hand;
  for (int hand = 0; hand < person.hands(); ++hand) {
    std::array<std::optional<Score>, kTraits.size()> by_trait;
    for (const Probe& probe : presented) {
      if (!person.needs(probe.trait())) continue;
      // A hand that lacks a trait of the other would be a way round the need for both.
      const auto codes = person.codes(hand, probe.trait());
      by_trait[index_of(probe.trait())] = codes.empty() ? Score{} : score(probe, codes, person.id);
    }
    const auto& [palm, vein] = by_trait;
    by_hand.push_back(fuse_given(palm, vein));
    if (by_hand.back() < std::ranges::max(by_hand)) continue;
    verdict.comparison.palm = palm;
    verdict.comparison.vein = vein;
  }
  verdict.comparison.score = best_of(by_hand);
  verdict.comparison.match = !verdict.missing && verdict.comparison.score >= threshold;
  return verdict;
}

Score Judge::likeness(std::span<const Probe> samples, const Record& person) {
  std::vector<Score> tries;
  for (const Probe& probe : samples) {
    for (int hand = 0; hand < person.hands(); ++hand) {
      if (const auto codes = person.codes(hand, probe.trait()); !codes.empty())
        tries.push_back(score(probe, codes, person.id));
    }
  }
  return tries.empty() ? Score{} : best_of(tries);
}

std::vector<Candidate> Judge::rivals(std::span<const Probe> samples, std::string_view id, Score threshold,
                                     const Index::Moment& index, Effort effort, store::Version after) {
  // A sensor's pattern can put everyone over the threshold until the cohort is heard; a rival leads them.
  constexpr std::size_t kMostSuspects = 16;
  std::set<std::string> suspects;
  for (const Probe& probe : samples) {
    for (const Index::Hit& hit : index.search(probe, kMostSuspects, effort, after))
      if (hit.score >= threshold && hit.id != id) suspects.insert(hit.id);
  }
  std::vector<Candidate> found;
  for (const std::string& suspect : suspects) {
    const auto person = view_.look_up(suspect).record;
    if (!person) continue;
    if (const Score score = likeness(samples, *person); score >= threshold) found.push_back({suspect, score});
  }
  std::ranges::stable_sort(found, std::greater(), &Candidate::score);
  return found;
}

}  // namespace thenar::gallery
