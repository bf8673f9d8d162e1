#include "papers/wavelet_svm/folds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "thenar/result.hpp"

namespace thenar::papers::wavelet_svm {
namespace {

// One row from each hand in turn, so that as many hands as possible are seen.
Rows draw_rows(const Cohort& cohort, std::span<const int> hands, std::size_t count, Lots& lots) {
  Cohort piles;
  for (const int hand : hands) {
    if (piles.size() < count && !cohort[hand].empty()) piles.push_back(lots.shuffled(cohort[hand]));
  }
  Rows drawn;
  for (std::size_t round = 0, rounds = most_captures(piles); round < rounds; ++round) {
    for (const Rows& pile : piles) {
      if (round < pile.size() && drawn.size() < count) drawn.push_back(pile[round]);
    }
  }
  return drawn;
}

}  // namespace

int most_captures(const Cohort& cohort) {
  std::size_t most = 0;
  for (const Rows& rows : cohort) most = std::max(most, rows.size());
  return static_cast<int>(most);
}

int fold_count(const Cohort& cohort, std::optional<int> asked) {
  const int most = most_captures(cohort);
  if (asked > most) {
    throw Error(ErrorCode::too_few_captures,
                fmt::format("{0} folds need {0} usable captures of a hand, and none has more than {1}",
                            *asked, most));
  }
  return asked.value_or(std::min(most, kUsualFolds));
}

std::vector<Fold> deal_folds(const Cohort& cohort, int count, Lots& lots) {
  std::vector<Fold> folds(count, {Cohort(cohort.size()), Cohort(cohort.size())});
  int dealt = 0;
  for (std::size_t hand = 0; hand < cohort.size(); ++hand) {
    for (const int row : lots.shuffled(cohort[hand])) {
      const int tested_in = dealt++ % count;
      for (int i = 0; i < count; ++i)
        (i == tested_in ? folds[i].test : folds[i].training)[hand].push_back(row);
    }
  }
  return folds;
}

std::optional<Claim> draw_claim(const Fold& fold, int hand, std::optional<std::size_t> impostors,
                                Lots& lots) {
  Claim claim{.hand = hand, .references = fold.training[hand], .genuine = {fold.test[hand]}};
  Rows others(fold.training.size());
  std::iota(others.begin(), others.end(), 0);
  others.erase(others.begin() + hand);
  others = lots.shuffled(others);
  Rows untrained = others;
  std::erase_if(untrained, [&](int other) { return !fold.training[other].empty(); });
  std::erase_if(others, [&](int other) { return fold.training[other].empty(); });
  const std::size_t candidates = others.size();
  others.insert(others.end(), untrained.begin(), untrained.end());
  // Among few hands, half are kept back as impostors.
  const std::size_t teachers =
      std::min(claim.references.size(), impostors == 0 ? candidates : (candidates + 1) / 2);
  if (teachers == 0) return std::nullopt;
  claim.negatives =
      draw_rows(fold.training, std::span(others).first(teachers), claim.references.size(), lots);
  claim.impostor.rows =
      draw_rows(fold.test, std::span(others).subspan(teachers), impostors.value_or(SIZE_MAX), lots);
  return claim;
}

}  // namespace thenar::papers::wavelet_svm
