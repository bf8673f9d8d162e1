#include "gallery/cohort.hpp"

#include <algorithm>

#include "score/calibration.hpp"

namespace thenar::gallery {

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
