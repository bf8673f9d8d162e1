#include <gmock/gmock.h>

#include <algorithm>
#include <numbers>
#include <opencv2/imgproc.hpp>
#include <set>

#include "image/picture.hpp"
#include "papers/features.hpp"
#include "papers/region/segmentation.hpp"
#include "papers/thermal_stack/optimal_on_set.hpp"
#include "papers/thermal_stack/verifier.hpp"
#include "papers/wavelet_svm/fusion.hpp"
#include "papers/wavelet_svm/lines.hpp"
#include "papers/wavelet_svm/verifier.hpp"
#include "synth/render.hpp"

namespace thenar::papers {
namespace {

using namespace thermal_stack;
using namespace wavelet_svm;
using testing::ElementsAre;
using testing::FloatNear;

cv::Mat1f matrix(int rows, const std::vector<float>& values) {
  return cv::Mat(values).reshape(1, rows).clone();
}

std::vector<float> values_of(const cv::Mat1f& matrix) { return {matrix.begin(), matrix.end()}; }

cv::Mat1f noise(int rows, int columns, int seed) {
  cv::Mat1f values(rows, columns);
  cv::RNG(seed).fill(values, cv::RNG::UNIFORM, 0, 255);
  return values;
}

Capture capture_of(Trait trait, const cv::Mat& pixels, Framing framing = Framing::hand) {
  return {trait, Image(std::make_shared<Picture>(pixels)), framing};
}

MethodInspection inspected(const Capture& capture) { return inspect({&capture, 1}, {}).front(); }

TEST(PaperRegion, ModeThresholdIsTheValleyBetweenTwoPeaks) {
  cv::Mat1b levels(200, 200);
  cv::RNG random(1);
  random.fill(levels, cv::RNG::NORMAL, 40, 12);
  EXPECT_FALSE(mode_threshold(levels));
  random.fill(levels.rowRange(0, 100), cv::RNG::NORMAL, 120, 12);
  EXPECT_THAT(mode_threshold(levels), testing::Optional(testing::AllOf(testing::Ge(77), testing::Le(83))));
}

TEST(PaperRegion, RepairClosesACrackAndMovesNothing) {
  cv::Mat1b whole = cv::Mat1b::zeros(20, 20);
  whole(cv::Rect(4, 5, 12, 10)) = 255;
  cv::Mat1b cracked = whole.clone();
  cracked.colRange(9, 11) = 0;
  EXPECT_EQ(cv::countNonZero(repaired(cracked) != whole), 0);
}

TEST(PaperRegion, WaveletPassesOverRipplesAndFindsTheDeepMinima) {
  std::vector<float> profile(301);
  for (int i = 0; i < 301; ++i) profile[i] = static_cast<float>(std::abs(i % 100 - 50) + 3 * (i % 2));
  EXPECT_THAT(wavelet_minima(profile, 8), ElementsAre(50, 150, 250));
}

TEST(PaperRegion, SquareStartsAQuarterOfTheWebDistanceBelowTheWebs) {
  const Square square = FingerWebs{{100, 50}, {120, 45}, {140, 50}}.square(1.5F);
  EXPECT_EQ(square.at(-0.5F, -0.5F), Point(90, 60));
  EXPECT_EQ(square.at(0.5F, 0.5F), Point(150, 120));
}

TEST(PaperRegion, WebsAreCountedFromTheThumbOnEitherHandAtAnyAngle) {
  for (int i = 0; i < 16; ++i) {
    const bool palm = i / 2 % 2 == 0;
    const auto [pixels, truth] = synth::render(
        {.hand = i,
         .view = palm ? SyntheticView::palm : SyntheticView::thermal,
         .rotation = 47.0 * i,
         .background = i / 4 % 2 == 0 ? SyntheticBackground::dark : SyntheticBackground::light});
    const MethodInspection found = inspected(capture_of(palm ? Trait::palm : Trait::vein, pixels));
    ASSERT_EQ(found.webs.size(), 4) << i;
    for (int web = 0; web < 4; ++web) {
      const double off =
          length(Point(found.webs[web].x, found.webs[web].y) - truth.webs[3 - web]) / truth.palm_width;
      EXPECT_LT(off, web == 0 ? 0.15 : 0.06) << "hand " << i << ", web " << web + 1;
    }
  }
}

// Whether the papers' own steps found the webs, and how far the worst of the last three is from its place.
std::pair<bool, float> method_and_error(const cv::Mat& pixels, const synth::Truth& truth) {
  Trace trace(true);
  const std::vector<Point> webs = place_region(capture_of(Trait::palm, pixels), {}, trace)->webs;
  float worst = 0;
  for (const Point web : std::span(truth.webs).first(3)) {
    const auto distance = [&](Point found) { return length(found - web) / truth.palm_width; };
    worst = std::max(worst, distance(std::ranges::min(std::span(webs).last(3), {}, distance)));
  }
  return {std::ranges::count(trace.stages(), "palm-distance-profile", &Trace::Stage::name) == 1, worst};
}

TEST(PaperRegion, GapsAreFollowedOnlyWhereThePapersStepsFallShort) {
  for (int i = 0; i < 4; ++i) {
    SCOPED_TRACE(i);
    const auto [pixels, truth] =
        synth::render({.hand = 3 * i, .rotation = 80.0 * i, .background = SyntheticBackground::dark});
    EXPECT_THAT(method_and_error(pixels, truth), testing::Pair(true, testing::Lt(0.06)));

    // Fingers that touch, as at a ring, hide the gaps below from the border.
    const Point lift = truth.finger_direction * (0.3F * truth.palm_width);
    const auto skin = pixels.at<cv::Vec3b>(truth.palm_centre);
    const Point across = (truth.webs[2] - truth.webs[0]) * 0.2F;
    cv::line(pixels, truth.webs[0] + lift - across, truth.webs[2] + lift + across, cv::Scalar(skin), 12);
    EXPECT_THAT(method_and_error(pixels, truth), testing::Pair(false, testing::Lt(0.06)));
  }
}

TEST(PaperRegion, VeinsInFalseColourAreRefused) {
  cv::Mat coloured;
  cv::applyColorMap(synth::render({.view = SyntheticView::fist}).pixels, coloured, cv::COLORMAP_JET);
  cv::cvtColor(coloured, coloured, cv::COLOR_BGR2RGB);
  for (const Framing framing : {Framing::hand, Framing::crop})
    EXPECT_EQ(inspected(capture_of(Trait::vein, coloured, framing)).refusal.value().reason,
              RefusalReason::false_colour);
}

TEST(PaperRegion, AFistGetsTheDefaultEnginesRegionWithItsVeinsBright) {
  const Capture fist{Trait::vein, synthesize({.view = SyntheticView::fist})};
  EXPECT_EQ(inspected(fist).source, RegionSource::default_engine);
  const cv::Mat as_seen = region_of(fist, {.region = {.veins = VeinContrast::bright}})->pixels;
  EXPECT_EQ(cv::norm(region_of(fist, {})->pixels + as_seen), 0);
}

TEST(PaperRegion, TheBackOfAHandIsMirroredAndAPalmInverted) {
  const cv::Mat1b crop = noise(256, 256, 1);
  const cv::Mat1f palm = region_of(capture_of(Trait::palm, crop, Framing::crop), {})->pixels;
  Capture back = capture_of(Trait::vein, crop, Framing::crop);
  EXPECT_EQ(palm(3, 10), -crop(3, 10));
  EXPECT_EQ(region_of(back, {})->pixels.at<float>(3, 245), crop(3, 10));
  back.mirrored = true;
  EXPECT_EQ(region_of(back, {})->pixels.at<float>(3, 10), crop(3, 10));
}

TEST(PaperRegion, PicturesWithoutAHandAreRefused) {
  const cv::Mat1b blank(240, 320, 90);
  EXPECT_EQ(inspected(capture_of(Trait::palm, blank)).refusal->reason, RefusalReason::no_hand);
  EXPECT_EQ(inspected(capture_of(Trait::palm, cv::Mat1b(noise(240, 320, 1)))).refusal->reason,
            RefusalReason::no_hand);
  EXPECT_EQ(inspected(capture_of(Trait::vein, blank, Framing::crop)).refusal->reason,
            RefusalReason::featureless);
  EXPECT_EQ(inspected(capture_of(Trait::vein, blank.rowRange(0, 31), Framing::crop)).refusal->reason,
            RefusalReason::too_far);
}

TEST(WaveletSvm, HaarOfOneBlockIsAsWorkedByHand) {
  const auto [approximation, details] = haar(matrix(2, {9, 7, 3, 5}));
  EXPECT_THAT((std::array{approximation(0), details[0](0), details[1](0), details[2](0)}),
              ElementsAre(12, 4, 0, 2));
}

TEST(WaveletSvm, HaarReconstructsPerfectly) {
  for (int seed = 1; seed <= 10; ++seed) {
    const cv::Mat1f picture = noise(2 * seed, 22 - 2 * seed, seed);
    EXPECT_LT(cv::norm(inverse_haar(haar(picture)), picture, cv::NORM_INF), 1e-4);
  }
}

TEST(WaveletSvm, EachFusionRuleIsAsWorkedByHand) {
  const auto bands = [](const cv::Mat1f& band) { return Subbands{band, {band, band, band}}; };
  const Subbands palm = bands(matrix(3, {2, -6, 8}));
  const Subbands vein = bands(matrix(3, {4, 2, 0}));
  const auto fused = [&](FusionRule rule, bool as_printed = false) {
    const Subbands result = fuse_bands(palm, vein, {rule, as_printed, 0.75});
    return std::pair(values_of(result.approximation), values_of(result.details[2]));
  };
  const auto are = [](std::vector<float> approximation, std::vector<float> detail) {
    return std::pair(std::move(approximation), std::move(detail));
  };
  EXPECT_EQ(fused(FusionRule::avg_max, true), are({3, -2, 4}, {4, 2, 8}));
  EXPECT_EQ(fused(FusionRule::avg_max), are({3, -2, 4}, {4, -6, 8}));
  EXPECT_EQ(fused(FusionRule::maximum), are({4, 2, 8}, {4, -6, 8}));
  EXPECT_EQ(fused(FusionRule::minimum), are({2, -6, 0}, {2, 2, 0}));
  EXPECT_EQ(fused(FusionRule::average), are({3, -2, 4}, {3, -2, 4}));
  EXPECT_EQ(fused(FusionRule::weighted), are({2.5, -4, 6}, {2.5, -4, 6}));
  EXPECT_EQ(fused(FusionRule::up_down), are({2, -2, 0}, {2, -2, 0}));
  EXPECT_EQ(fused(FusionRule::down_up), are({4, -2, 8}, {4, -2, 8}));
}

TEST(WaveletSvm, APalmFusedWithItsOwnSmallCopyIsUnchangedOnlyIfTheLevelsAreScaled) {
  const cv::Mat1f palm = noise(256, 256, 1);
  Trace none;
  EXPECT_LT(cv::norm(fuse(palm, resized(palm, 64), {}, none), palm, cv::NORM_INF), 1e-3);
  // As printed, the approximation is the mean of the palm's and a quarter of it.
  EXPECT_NEAR(cv::mean(fuse(palm, resized(palm, 64), {.as_printed = true}, none))[0],
              0.625 * cv::mean(palm)[0], 1e-3);
}

TEST(WaveletSvm, LineStrengthIsTheLargestOfFigureElevensOperators) {
  const cv::Mat1f picture = noise(9, 13, 1);
  cv::Mat expected = cv::Mat1f::zeros(picture.size());
  for (const cv::Mat1f& mask :
       {matrix(3, {1, 2, 1, 0, 0, 0, -1, -2, -1}), matrix(3, {1, 0, -1, 2, 0, -2, 1, 0, -1}),
        matrix(3, {0, 1, 2, -1, 0, 1, -2, -1, 0}), matrix(3, {2, 1, 0, 1, 0, -1, 0, -1, -2})}) {
    cv::Mat response;
    cv::filter2D(picture, response, -1, mask, {-1, -1}, 0, cv::BORDER_REPLICATE);
    expected = cv::max(expected, cv::Mat(cv::abs(response)));
  }
  EXPECT_LT(cv::norm(line_strength(picture), expected, cv::NORM_INF), 1e-3);
}

TEST(WaveletSvm, ThresholdSettlesBetweenTheMeans) {
  // From the mean, 30: means of 0 and 120 give 60; then means of 40/7 and 200 give 102.
  EXPECT_EQ(iterative_threshold(matrix(1, {0, 0, 0, 0, 0, 0, 40, 200})), 102);
  EXPECT_EQ(iterative_threshold(cv::Mat1b(2, 2, 255)), 255);
}

TEST(WaveletSvm, BlocksCountTheirLinePixels) {
  cv::Mat1b lines = cv::Mat1b::zeros(16, 16);
  lines(cv::Rect(5, 7, 4, 3)) = 255;
  EXPECT_THAT(values_of(block_counts(lines, 8)), ElementsAre(3, 1, 6, 2));
}

TEST(WaveletSvm, AMachineOfTwoSamplesPutsEachOnItsMargin) {
  // The kernel between them is 1/2, so α = 1 / (1 − 1/2).
  const Machine machine = Machine::train(matrix(2, {0, 1, 1, 0}), 1, {100, std::numbers::ln2});
  EXPECT_THAT(machine.coefficients, ElementsAre(testing::DoubleNear(2, 1e-3), testing::DoubleNear(-2, 1e-3)));
  EXPECT_NEAR(machine.decide(std::array{0.0F, 1.0F}), 1, 1e-3);
  EXPECT_NEAR(machine.decide(std::array{2.0F, 1.0F}), -0.5, 1e-3);
}

// Hand h has the rows from h × `captures`, each its own pattern with noise.
struct MadeUp {
  MadeUp(int hands, int each, int columns)
      : captures(each), features(noise(hands * each, columns, 1) / 8), cohort(hands) {
    for (int row = 0; row < features.rows; ++row) {
      features.row(row) += noise(1, columns, 1000 + 77 * (row / captures));
      cohort[row / captures].push_back(row);
      sessions.push_back(row % captures < 4 ? 0 : 1);
    }
  }

  std::set<int> hands_of(const Rows& rows) const {
    std::set<int> hands;
    for (const int row : rows) hands.insert(row / captures);
    return hands;
  }

  int captures;
  cv::Mat1f features;
  Cohort cohort;
  std::vector<int> sessions;
};

TEST(WaveletSvm, CrossValidationTestsEachRowOnceAndNeverTrainsOnIt) {
  const MadeUp set(12, 10, 16);
  const Trial trial = cross_validate(set.features, set.cohort, {});
  std::multiset<int> genuine;
  std::array<std::set<int>, 9> trained;
  for (const Claim& claim : trial.claims) {
    for (const int row : samples_of(claim)) trained.at(claim.fold).insert(row);
  }
  for (const Claim& claim : trial.claims) {
    genuine.insert(claim.genuine.rows.begin(), claim.genuine.rows.end());
    EXPECT_EQ(claim.negatives.size(), claim.references.size());
    EXPECT_EQ(claim.impostor.rows.size(), claim.genuine.rows.size());
    EXPECT_FALSE(set.hands_of(claim.negatives).contains(claim.hand));
    for (const int hand : set.hands_of(claim.impostor.rows))
      EXPECT_FALSE(set.hands_of(samples_of(claim)).contains(hand));
    for (const int row : all_rows({claim.genuine.rows, claim.impostor.rows}))
      EXPECT_FALSE(trained[claim.fold].contains(row));
  }
  EXPECT_THAT(genuine, testing::ElementsAreArray(all_rows(set.cohort)));
  EXPECT_EQ(trade_off(trial.claims).equal_error_rate(), 0);
}

TEST(PaperProtocols, ChangingOneTestRowChangesNoOtherScore) {
  MadeUp set(4, 7, kFeatures * kRowLength);
  const auto run = [&] {
    Fold fold{Cohort(4), Cohort(4)};
    for (int row = 0; row < 28; ++row)
      (set.sessions[row] == 0 ? fold.training : fold.test)[row / 7].push_back(row);
    return std::array{wavelet_svm::hold_out(set.features, fold, {}),
                      thermal_stack::hold_out(set.features, set.sessions, fold, {}).test};
  };
  const auto before = run();
  set.features.row(6) *= 50;
  const auto after = run();
  for (int method = 0; method < 2; ++method) {
    EXPECT_EQ(before[method].threshold, after[method].threshold);
    EXPECT_NE(before[method].claims[0].genuine.scores, after[method].claims[0].genuine.scores);
    for (int hand = 1; hand < 4; ++hand)
      EXPECT_EQ(before[method].claims[hand].genuine.scores, after[method].claims[hand].genuine.scores);
  }
}

TEST(ThermalStack, AFeaturePointIsNoLowerThanItsNeighboursAndAboveTheirMean) {
  const cv::Mat1b grey = matrix(1, {1, 5, 2, 7, 7, 7, 3, 4, 9});
  EXPECT_THAT(values_of(region_maxima(grey, 3) / 255), ElementsAre(0, 1, 0, 1, 0, 1, 0, 0, 1));
  EXPECT_THAT(values_of(region_maxima(grey, 5) / 255), ElementsAre(0, 0, 0, 1, 1, 1, 0, 0, 1));
  EXPECT_THAT(values_of(saturated(grey, 0.5)), ElementsAre(1, 5, 2, 5, 5, 5, 3, 4, 5));
  EXPECT_EQ(values_of(saturated(grey, 0)), values_of(grey));
}

TEST(ThermalStack, APointsGradientIsThatOfItsSlope) {
  const cv::Mat1f slope = matrix(3, {20, 17, 14, 24, 21, 18, 28, 25, 22});  // −3 across and 4 down.
  EXPECT_THAT(
      measure_points(slope, slope == 21),
      ElementsAre(testing::FieldsAre(1, 1, 21, FloatNear(5, 1e-3), FloatNear(std::atan(-4.0F / 3), 0.01))));
}

TEST(ThermalStack, DominantPointsAreAsWorkedByHand) {
  const std::vector<FeaturePoint> points = {{8, 0, 10, 1, 0.5}, {12, 2, 30, 2, 0.25}, {2, 1, 5, 4, 1}};
  const cv::Mat1f sums = dominant_points(points, 0, 0);
  EXPECT_THAT(values_of(sums.col(1)), ElementsAre(-1.5, -2.5, 40, 3, 0.75, 2));
  EXPECT_THAT(values_of(sums.col(2)), testing::Each(0));
  EXPECT_THAT(values_of(sums.col(1024)), ElementsAre(FloatNear(22.0 / 3 - 7.5, 1e-5), -6.5, 45, 7, 1.75, 3));
  EXPECT_EQ(sums(point_count, 1280), 3);
  EXPECT_EQ(dominant_points(points, 1, 0)(grey_moment, 1), -2 * 10 + 2 * 30);
  EXPECT_EQ(dominant_points(points, 2, 1)(grey_moment, 1), 4 * -1 * 10 + 4 * 1 * 30);
}

TEST(ThermalStack, WeightsHaveLengthOneAndFavourWhatTellsHandsApart) {
  MadeUp set(6, 4, kFeatures * kRowLength);
  noise(24, 5 * kRowLength, 2).copyTo(set.features.colRange(0, 5 * kRowLength));
  const Population population(set.features, all_rows(set.cohort));
  const Weights weights = variation_ratios(set.features, set.cohort[0], population);
  for (int level = 0; level < 3; ++level) {
    cv::Vec6f unscaled;
    for (int i = 0; i < kFeatures; ++i) unscaled[i] = weights[level][i] / population.scale[level][i];
    EXPECT_NEAR(cv::norm(unscaled), 1, 1e-5);
    EXPECT_GT(unscaled[point_count], 0.95);
  }
}

TEST(ThermalStack, FigureTensFunctionIsTheMedian) {
  const StackFilter filter = StackFilter::from_on_set({false, false, false, true, false, true, true, true});
  EXPECT_THAT(filter.terms, ElementsAre(0b011, 0b101, 0b110));
  EXPECT_THAT(filter.apply({1, 1, 0, 2, 3, 3, 1, 2, 2}), ElementsAre(1, 1, 1, 2, 3, 3, 2, 2, 2));
}

// Every positive Boolean function of so many variables, as its on-set.
std::vector<std::vector<bool>> positive_functions(int window) {
  if (window == 0) return {{false}, {true}};
  std::vector<std::vector<bool>> functions;
  const auto smaller = positive_functions(window - 1);
  for (const auto& without : smaller) {
    for (const auto& with : smaller) {
      if (!std::equal(without.begin(), without.end(), with.begin(), std::less_equal())) continue;
      functions.push_back(without);
      functions.back().insert(functions.back().end(), with.begin(), with.end());
    }
  }
  return functions;
}

// Equations 12 and 13 to the letter.
Signal by_threshold_decomposition(const std::vector<bool>& on_set, const Signal& signal, int window) {
  const int last = static_cast<int>(signal.size()) - 1;
  Signal output(signal.size());
  for (int at = 0; at <= last; ++at) {
    for (int level = 1; level <= 255; ++level) {
      int pattern = 0;
      for (int i = 0; i < window; ++i)
        pattern |= signal[std::clamp(at + i - window / 2, 0, last)] >= level ? 1 << i : 0;
      output[at] += on_set[pattern] ? 1 : 0;
    }
  }
  return output;
}

TEST(ThermalStack, NoStackFilterHasLessErrorThanTheDesignedOne) {
  constexpr std::array kDedekindNumbers = {2, 3, 6, 20, 168};
  for (int seed = 1; seed <= 40; ++seed) {
    const int window = 1 + seed % 4;
    const auto functions = positive_functions(window);
    ASSERT_EQ(functions.size(), kDedekindNumbers[window]);
    const Signal desired = cv::Mat1b(noise(1, 8, seed));
    const std::array<Signal, 2> observed = {cv::Mat1b(noise(1, 8, 100 + seed)),
                                            cv::Mat1b(noise(1, 8, seed) + noise(1, 8, 200 + seed) - 128)};
    const auto error = [&](const std::vector<bool>& on_set) {
      const StackFilter filter = StackFilter::from_on_set(on_set);
      return cv::norm(filter.apply(observed[0]), desired, cv::NORM_L1) +
             cv::norm(filter.apply(observed[1]), desired, cv::NORM_L1);
    };
    const std::vector<bool> designed = optimal_on_set(pattern_costs(observed, desired, window));
    EXPECT_THAT(functions, testing::Contains(designed));
    EXPECT_EQ(error(designed), error(std::ranges::min(functions, {}, error))) << seed;
    EXPECT_EQ(StackFilter::from_on_set(designed).apply(desired),
              by_threshold_decomposition(designed, desired, window));
  }
}

TEST(ThermalStack, TrainedThresholdIsInTheMiddleOfTheLeastError) {
  const auto threshold = [](std::vector<float> genuine, std::vector<float> impostor) {
    return least_error_threshold(trade_off(
        std::array{Claim{.genuine = {{}, std::move(genuine)}, .impostor = {{}, std::move(impostor)}}}));
  };
  EXPECT_EQ(threshold({8, 9}, {1, 2}), 5);
  // One error in four of each kind, from just above 3 up to 7.
  EXPECT_EQ(threshold({2, 7, 8, 9}, {0, 1, 3, 10}), 5);
}

TEST(ThermalStack, RowsAreSplitInThePapersProportionsAcrossSessions) {
  for (const auto& [captures, sizes] :
       {std::pair(30, std::array{5, 5, 5, 15}), {7, {2, 2, 1, 2}}, {4, {1, 1, 1, 1}}}) {
    const MadeUp set(3, captures, kFeatures * kRowLength);
    for (const Claim& claim : split_and_test(set.features, set.sessions, set.cohort, {}).test.claims) {
      const Cohort parts = {claim.references, claim.filter_rows, claim.threshold_rows, claim.genuine.rows};
      for (int i = 0; i < 4; ++i) EXPECT_EQ(parts[i].size(), sizes[i]);
      EXPECT_THAT(all_rows(parts), testing::UnorderedElementsAreArray(set.cohort[claim.hand]));
      EXPECT_EQ(claim.impostor.rows.size(), 2 * sizes[3]);
      if (captures > 4) {
        EXPECT_NE(set.sessions[claim.references[0]], set.sessions[claim.references[1]]);
      }
    }
  }
}

}  // namespace
}  // namespace thenar::papers
