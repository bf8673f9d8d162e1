#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "rates/score_counts.hpp"

namespace thenar {
namespace {

using Scores = std::vector<double>;

// Each pair is of a person of its own.
ScoreCounts counts_of(const Scores& genuine, const Scores& impostor, ScoreCounts::Limits limits = {},
                      const Scores& exact_at = {}) {
  ScoreCounts counts(exact_at, limits);
  std::uint32_t id = 0;
  for (const Scores* scores : {&genuine, &impostor}) {
    for (const double score : *scores) {
      counts.add({score, scores == &genuine, {id, id}, id});
      ++id;
    }
  }
  return counts;
}

Scores normal_scores(std::size_t count, double mean, double spread, unsigned seed) {
  std::mt19937 random(seed);
  std::normal_distribution<double> normal(mean, spread);
  Scores scores(count);
  std::ranges::generate(scores, [&] { return normal(random); });
  return scores;
}

double share_reaching(const Scores& scores, double threshold) {
  return 1.0 * std::ranges::count_if(scores, [&](double score) { return score >= threshold; }) /
         scores.size();
}

TEST(ErrorRates, AgreeWithACaseWorkedByHand) {
  const TradeOff trade_off = counts_of({2, 5, 6, 9}, {-1, 0, 1, 3, 5}).trade_off();
  // At 5, one impostor of five passes and one genuine pair of four fails. Any other threshold has 2/5 or
  // more.
  EXPECT_DOUBLE_EQ(*trade_off.equal_error_rate(), (0.2 + 0.25) / 2);
  EXPECT_EQ(trade_off.fmr(trade_off.at(5)), 0.2);
  EXPECT_EQ(trade_off.fnmr(trade_off.at(5)), 0.25);
  EXPECT_EQ(trade_off.fnmr_at_fmr(0.4), 0);
  EXPECT_EQ(trade_off.fnmr_at_fmr(0.39), 0.25);
  EXPECT_EQ(trade_off.fnmr_at_fmr(0.19), 0.5);
}

TEST(ErrorRates, TheEqualErrorRateIsTakenWhereTheRatesMeet) {
  // One genuine pair of four fails at every threshold from 1 to 9. At 4, so does one impostor pair of four.
  EXPECT_EQ(counts_of({0, 9, 9, 9}, {1, 2, 3, 4}).trade_off().equal_error_rate(), 0.25);
}

TEST(ErrorRates, SpanSeparatedTiedAndReversedScores) {
  EXPECT_EQ(counts_of({2, 3}, {0, 1}).trade_off().equal_error_rate(), 0);
  EXPECT_EQ(counts_of({0.0, 0.0}, {-0.0}).trade_off().equal_error_rate(), 0.5);
  EXPECT_EQ(counts_of({0}, {1}).trade_off().fnmr_at_fmr(0.5), 1);
}

TEST(ErrorRates, AreAbsentWithoutPairsOfBothKinds) {
  for (const ScoreCounts& counts : {counts_of({}, {}), counts_of({1}, {}), counts_of({}, {1})}) {
    EXPECT_FALSE(counts.trade_off().equal_error_rate());
    EXPECT_FALSE(counts.trade_off().fnmr_at_fmr(0.1));
  }
}

TEST(ErrorRates, ARateIsMeasurableFromThreeExpectedErrors) {
  EXPECT_TRUE(can_measure(3'000'000, 1e-6));
  EXPECT_FALSE(can_measure(2'999'999, 1e-6));
}

RC_GTEST_PROP(ErrorRates, AgreeWithTryingEveryThreshold, ()) {
  const auto scores =
      rc::gen::nonEmpty(rc::gen::container<Scores>(rc::gen::cast<double>(rc::gen::inRange(-9, 9))));
  const Scores genuine = *scores;
  const Scores impostor = *scores;
  const double most = *rc::gen::inRange(0, 64) / 64.0;
  std::array least = {2.0, 2.0, 2.0};
  double fnmr_at_most = 1;
  for (int threshold = -9; threshold <= 9; ++threshold) {
    const double fmr = share_reaching(impostor, threshold);
    const double fnmr = 1.0 *
                        std::ranges::count_if(genuine, [&](double score) { return score < threshold; }) /
                        genuine.size();
    least = std::min(least, {std::max(fmr, fnmr), std::abs(fmr - fnmr), (fmr + fnmr) / 2});
    if (fmr <= most) fnmr_at_most = std::min(fnmr_at_most, fnmr);
  }
  const TradeOff trade_off = counts_of(genuine, impostor).trade_off();
  RC_ASSERT(*trade_off.equal_error_rate() == least.back());
  RC_ASSERT(*trade_off.fnmr_at_fmr(most) == fnmr_at_most);
}

TEST(ScoreCounts, RoundScoresOfAnyRangeWithoutMovingTheRates) {
  for (const auto& [mean, spread] : {std::pair(0.0, 1.0), {1e6, 1e-3}, {-1e300, 1e299}, {0, 1e-300}}) {
    const Scores genuine = normal_scores(20'000, mean + 2 * spread, spread, 1);
    const Scores impostor = normal_scores(20'000, mean, spread, 2);
    const double threshold = mean + 1.2345 * spread;
    const TradeOff rounded = counts_of(genuine, impostor, {.bins = 16'000}, {threshold}).trade_off();
    const TradeOff exact = counts_of(genuine, impostor).trade_off();
    EXPECT_LE(rounded.steps().size(), 4001U);
    // Means two standard deviations apart cross at 15.87%.
    EXPECT_NEAR(*exact.equal_error_rate(), 0.1587, 0.006) << mean;
    EXPECT_NEAR(*rounded.equal_error_rate(), *exact.equal_error_rate(), 0.0003) << mean;
    EXPECT_EQ(rounded.fmr(rounded.at(threshold)), share_reaching(impostor, threshold)) << mean;
  }
}

TEST(ScoreCounts, SampleGrowsWithTheLogarithmOfThePairsAndKeepsTheTailWhole) {
  constexpr std::size_t kTail = 500;
  const Scores impostor = normal_scores(100'000, 0, 1, 3);
  const PairSample sample = counts_of({}, impostor, {.tail = kTail}).sample();
  EXPECT_NEAR(sample.size(), kTail * (1 + std::log(100'000 / kTail)), 200);
  const TradeOff sampled = sample.under(std::vector<float>(impostor.size(), 1));
  EXPECT_EQ(sampled.at(3).false_matches, std::round(share_reaching(impostor, 3) * 100'000));
  EXPECT_NEAR(*sampled.fmr(sampled.at(1)), 0.1587, 0.02);
  EXPECT_LT(counts_of({}, Scores(100'000, 0), {.tail = kTail}).sample().size(), 2 * kTail);
}

TEST(ScoreCounts, OrderChangesNothing) {
  const Scores scores = normal_scores(5000, 0, 1, 4);
  std::vector<Scores> outcomes;
  for (const bool backward : {false, true}) {
    ScoreCounts counts({}, {.bins = 300, .tail = 50});
    for (std::size_t nth = 0; nth < scores.size(); ++nth) {
      const std::size_t id = backward ? scores.size() - 1 - nth : nth;
      counts.add({scores[id], id % 3 == 0, {}, id});
    }
    Scores& outcome = outcomes.emplace_back();
    for (const TradeOff& trade_off : {counts.trade_off(), counts.sample().under(std::vector{1.0F})}) {
      for (const auto& step : trade_off.steps())
        outcome.insert(outcome.end(), {step.threshold, step.false_matches, step.false_non_matches});
    }
  }
  EXPECT_EQ(outcomes[0], outcomes[1]);
}

TEST(Resampling, APairCountsAsOftenAsItsPeopleWereDrawn) {
  const PairSample sample(
      {{1, {0, 1}, 1, false}, {2, {1, 1}, 1, false}, {3, {0, 2}, 1, false}, {4, {0, 0}, 5, true}});
  const TradeOff trade_off = sample.under(std::vector{2.0F, 3.0F, 0.0F});
  EXPECT_EQ(trade_off.at(1).false_matches, 2 * 3 + 3);
  EXPECT_EQ(trade_off.at(2).false_matches, 3);
  EXPECT_EQ(trade_off.at(9).false_non_matches, 2 * 5);
}

Interval interval_of(const ShareByPerson& share) {
  return *resample_people(share.people(), [&](Draws draws) { return Figures{share.under(draws)}; }).front();
}

TEST(Resampling, IntervalsFollowPeopleAndNotTrials) {
  // A fifth of 40,000 trials fail: all those of a fifth of the people, or a fifth of everyone's.
  ShareByPerson clustered;
  ShareByPerson even;
  for (std::uint32_t person = 0; person < 400; ++person) {
    clustered.add(person, person % 5 == 0 ? 100 : 0, 100);
    even.add(person, 20, 100);
  }
  // The binomial interval for 400 trials: 0.2 ± 1.96 √(0.2 × 0.8 / 400).
  EXPECT_NEAR(interval_of(clustered).low, 0.1608, 0.006);
  EXPECT_NEAR(interval_of(clustered).high, 0.2392, 0.006);
  EXPECT_EQ(interval_of(even).low, interval_of(even).high);
}

TEST(Resampling, NoErrorsGiveTheBoundOfTheRuleOfThree) {
  EXPECT_NEAR(as_rate(0, Interval{0, 0}, 30'000).high, 1e-4, 1e-6);
  EXPECT_EQ(to_string(as_rate(0, Interval{0, 0}, 1000)), "< 0.30%");
  EXPECT_EQ(to_string(as_rate(1, Interval{1, 1}, 1000)), "> 99.70%");
  EXPECT_EQ(to_string(as_rate(0.0123, Interval{0.00004, 0.25}, 1000)), "1.2% (0.0040% to 25.0%)");
  EXPECT_EQ(as_rate(0, std::nullopt, 1000).high, 1);
}

}  // namespace
}  // namespace thenar
