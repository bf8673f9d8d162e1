#include "gallery/cohort.hpp"

#include <algorithm>

#include "gallery/vault.hpp"
#include "score/calibration.hpp"

namespace thenar::gallery {

Cohort Cohort::in(const View& view, Trait trait) {
  const store::Header header = view.rows().header();
  Cohort cohort{header.latest, header.era};
  for (const store::Record& row : view.rows().sample(bit_of(trait), kCohortSize)) {
    const auto record = view.with_codes(view.sealer().open(row));
    if (!record || !record->has(trait)) continue;
    cohort.ids.push_back(record->id);
    // The latest sample was taken on the sensor as it most nearly is now.
    cohort.codes.push_back(
        std::ranges::find(record->samples.rbegin(), record->samples.rend(), trait, &Sample::trait)->code);
  }
  return cohort;
}

std::shared_ptr<const Cohort> CohortCache::of(const View& view, Trait trait) {
  const store::Header header = view.rows().header();
  auto& latest = latest_[index_of(trait)];
  if (const std::scoped_lock lock(mutex_);
      latest && latest->version == header.latest && latest->era == header.era)
    return latest;
  auto cohort = std::make_shared<const Cohort>(Cohort::in(view, trait));
  const std::scoped_lock lock(mutex_);
  return latest = std::move(cohort);
}

Score discounted(Score score, std::vector<Score> cohort) {
  // The score that an eighth of the cohort reaches, so that a sensor which saw only some of them is noticed.
  // The best two never count: they may be this very hand, under another id.
  const std::size_t rank = std::max<std::size_t>(2, cohort.size() / 8);
  if (rank >= cohort.size()) return score;
  std::ranges::nth_element(cohort, cohort.begin() + static_cast<std::ptrdiff_t>(rank), std::greater());

  // Strangers seldom reach more at that rank on a clean sensor.
  constexpr double kUsualScore = 0.4;
  // A pattern widens strangers' scores as well as raising them, so more than the rise is taken off.
  constexpr double kDiscountPerRise = 1.6;
  const double rise = cohort[rank].value - kUsualScore;
  return rise <= 0 ? score : to_score(std::max(0.0, score.value - kDiscountPerRise * rise));
}

}  // namespace thenar::gallery
