#pragma once

#include <optional>

#include "papers/trial.hpp"

namespace thenar::papers::wavelet_svm {

/// A hand needs a capture to train on and one to test; a machine needs a hand to learn from as a negative
/// and another to be tested against.
inline constexpr int kLeastCaptures = 2;
inline constexpr int kLeastHands = 3;
/// Of the folds that the paper tries, and those that gave its best result.
inline constexpr int kMostFolds = 10;
inline constexpr int kUsualFolds = 9;

int most_captures(const Cohort& cohort);

/// The number asked for, or the usual one. Throws `Error` if no hand has the captures to fill those asked
/// for.
int fold_count(const Cohort& cohort, std::optional<int> asked);

/// §5: deals each hand's rows at random into `count` folds whose sizes differ by one at most.
std::vector<Fold> deal_folds(const Cohort& cohort, int count, Lots& lots);

/// A hand's training rows with as many negatives, drawn from the training rows of other hands, and its test
/// rows with `impostors` test rows of hands that gave no negative: all of them if not set.
/// Nothing if the hand, or every other, has no training row.
std::optional<Claim> draw_claim(const Fold& fold, int hand, std::optional<std::size_t> impostors, Lots& lots);

}  // namespace thenar::papers::wavelet_svm
