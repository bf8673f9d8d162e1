#include <gtest/gtest.h>
#include <zlib.h>

#include <atomic>
#include <cstring>
#include <opencv2/imgproc.hpp>
#include <random>
#include <thread>

#include "base/file.hpp"
#include "elastic/encode.hpp"
#include "score/calibration.hpp"
#include "score/fusion.hpp"
#include "support/errors.hpp"
#include "support/hands.hpp"
#include "support/scratch_folder.hpp"
#include "template/content.hpp"
#include "thenar/batch.hpp"
#include "thenar/compare.hpp"

namespace thenar {
namespace {

namespace fs = std::filesystem;
using test::capture_of;
using test::throws;
using enum SyntheticView;

Template template_of(const SyntheticShot& shot) { return *Template::from(capture_of(shot)); }

const Template& usual() {
  static const Template made = template_of({});
  return made;
}

// With one byte changed and the checksum put right.
std::vector<std::byte> forged(std::vector<std::byte> bytes, std::size_t offset, int value) {
  bytes[offset] = static_cast<std::byte>(value);
  const std::uint32_t checksum = crc32(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size() - 4);
  std::memcpy(&bytes[bytes.size() - 4], &checksum, 4);
  return bytes;
}

TEST(Template, IsSavedWholeForItsOwnerAlone) {
  const test::ScratchFolder folder;
  usual().save(folder / "a.template");
  EXPECT_EQ(Template::load(folder / "a.template").to_bytes(), usual().to_bytes());
  EXPECT_LE(file_size(folder / "a.template"), 12'000);
  EXPECT_EQ(status(folder / "a.template").permissions(), fs::perms::owner_read | fs::perms::owner_write);
  EXPECT_TRUE(throws([&] { return Template::from_file(folder / "a.template", Trait::vein); },
                     ErrorCode::trait_mismatch, "a.template"));
}

TEST(ScoreMatrix, HoldsWhatCompareGivesForEachPair) {
  const std::vector probes = {template_of({.capture = 1}), template_of({.hand = 2})};
  std::vector references(300, usual());  // More than are scored in one run.
  references.back() = probes[1];
  std::vector<double> scores(600);
  std::uint64_t reported = 0;
  score_matrix(references, probes, scores, [&](auto done, auto) { reported = done; });
  EXPECT_EQ(reported, 600);
  for (const std::size_t row : {0, 256, 299}) {
    for (const std::size_t column : {0, 1})
      EXPECT_EQ(scores[2 * row + column], compare(references[row], probes[column]).score.value);
  }
  EXPECT_TRUE(throws([&] { score_matrix(probes, probes, scores); }, ErrorCode::invalid_argument, "600"));
}

TEST(Template, AnyDamageIsAnError) {
  const std::vector<std::byte> whole = usual().to_bytes();
  std::mt19937 random(1);
  for (std::size_t i = 0; i < 400; ++i) {
    const std::size_t at = i < 32 ? i : random() % whole.size();
    auto bytes = whole;
    bytes[at] ^= static_cast<std::byte>(1 << i % 8);
    EXPECT_TRUE(
        throws([&] { return Template::from_bytes(bytes, "door"); }, ErrorCode::invalid_template, "door"))
        << at;
    EXPECT_TRUE(
        throws([&] { return Template::from_bytes(std::span(whole).first(at)); }, ErrorCode::invalid_template))
        << at;
  }
}

TEST(Template, ANewerFormatOrAnImpossibleCodeIsAnError) {
  const auto bytes = usual().to_bytes();
  EXPECT_TRUE(throws([&] { return Template::from_bytes(forged(bytes, 8, 2)); }, ErrorCode::invalid_template,
                     "newer"));
  EXPECT_TRUE(throws([&] { return Template::from_bytes(forged(bytes, 15, 0)); }, ErrorCode::invalid_template,
                     "code"));
}

TEST(Template, TheCodeOfAnotherEngineIsDerivedAgainFromTheRegion) {
  auto bytes = usual().to_bytes();
  std::fill(bytes.end() - 1028, bytes.end(), std::byte{0});
  EXPECT_EQ(Template::from_bytes(forged(bytes, 10, 0)).to_bytes(), usual().to_bytes());
}

// Saved from `thenar synth --seed 0`: capture 0 of hand 0. Every later release must open them, and must put
// its region where they have theirs.
TEST(Template, ThoseOfFormat1OpenAndMatchAFreshCapture) {
  for (const SyntheticView view : {palm, thermal}) {
    const Trait trait = test::trait_of(view);
    const auto file = fs::path(THENAR_TEST_FOLDER) / "template" / "format-1" / name_of(trait);
    const Template saved = Template::load(fs::path(file) += ".template");
    EXPECT_TRUE(compare(saved, template_of({.capture = 1, .view = view})).match);
    // If this fails the engine has changed, and `kEngineVersion` must be raised.
    EXPECT_TRUE(saved.content().code ==
                to_code(encode(saved.content().region, trait, elastic::Pose::upright())));
  }
}

TEST(Compare, OneHandMatchesAndOthersDoNot) {
  for (const SyntheticView view : {palm, thermal, fist}) {
    std::vector<Template> references;
    for (const int hand : {0, 1, 2})
      references.push_back(template_of({.seed = 1, .hand = hand, .view = view}));
    const Template probe = template_of({.seed = 1, .capture = 1, .view = view, .session = 2});
    const std::vector<Score> scores = Probe(probe).scores(references);
    for (std::size_t hand = 0; hand < references.size(); ++hand) {
      const Comparison comparison = compare(references[hand], probe);
      EXPECT_EQ(comparison.match, hand == 0);
      EXPECT_EQ(comparison.score, scores[hand]);
    }
  }
}

TEST(Compare, BothSidesNeedTheSameTraits) {
  const std::array both = {usual(), template_of({.view = thermal})};
  EXPECT_TRUE(throws([&] { return compare(both[0], both[1]); }, ErrorCode::trait_mismatch));
  EXPECT_TRUE(
      throws([&] { return compare(both, std::span(both).first(1)); }, ErrorCode::trait_mismatch, "vein"));
  EXPECT_TRUE(throws([&] { return Probe(both[0]).score(both[1]); }, ErrorCode::trait_mismatch));
}

// Without the steps that guard against it, each of these makes every pair match.
TEST(Compare, StrangersDoNotMatchThroughAFaultThatTheyShare) {
  constexpr int kSide = 128;
  std::vector<cv::Mat> crops;
  for (int hand = 0; hand < 8; hand += 2) {
    const auto [pixels, truth] = synth::render({.seed = 2, .hand = hand, .rotation = 0});
    cv::cvtColor(pixels(cv::Rect(cv::Point(truth.palm_centre) - cv::Point(64, 64), cv::Size(kSide, kSide))),
                 crops.emplace_back(), cv::COLOR_RGB2GRAY);
  }
  std::vector<cv::Mat_<float>> gains(3);
  for (auto& gain : gains) gain = cv::Mat::ones(kSide, kSide, CV_32F);
  cv::RNG dice(1);
  for (int x = 0; x < kSide; ++x) gains[0].col(x) = 1 + dice.gaussian(0.05);
  for (int i = 0; i < 14; ++i) {
    const int x = dice.uniform(0, kSide);
    cv::circle(gains[1], {x, dice.uniform(0, kSide)}, 1 + i % 2, 0.4, cv::FILLED);
  }
  cv::fillConvexPoly(gains[2], std::vector<cv::Point>{{0, 0}, {120, 0}, {0, 70}}, 0.5);
  for (const auto& gain : gains) {
    std::vector<Template> others;
    for (const cv::Mat& crop : crops) {
      cv::Mat spoiled;
      cv::multiply(crop, gain, spoiled, 1, CV_8U);
      const Template made = *Template::from(capture_of(spoiled, Trait::palm, Framing::crop));
      EXPECT_TRUE(compare(made, *Template::from(capture_of(crop, Trait::palm, Framing::crop))).match);
      for (const Score score : Probe(made).scores(others)) EXPECT_LT(score.value, 3) << &gain - gains.data();
      others.push_back(made);
    }
  }
}

TEST(Scores, TheThresholdIsTheRatesExponent) {
  EXPECT_EQ(threshold_for(1e-6).value, 6);
  EXPECT_EQ(threshold_for(1e-3).value, 3);
  for (const double rate : {0.0, -1e-3, 0.5, 6.0, std::nan("")}) {
    EXPECT_TRUE(throws([&] { return threshold_for(rate); }, ErrorCode::invalid_argument, "false match rate"));
  }
}

TEST(Scores, RiseWithoutLimitAndPayForEveryChanceTaken) {
  EXPECT_EQ(calibrated_score(Trait::palm, 0, 1).value, 0);
  EXPECT_GT(calibrated_score(Trait::palm, 1, 1).value, calibrated_score(Trait::palm, 0.99, 1).value);
  EXPECT_NEAR(calibrated_score(Trait::vein, 0.3, 1).value - calibrated_score(Trait::vein, 0.3, 10).value, 1,
              0.002);
  EXPECT_EQ(best_of(std::array{Score{2}, Score{7}, Score{0}}).value, 6.522);  // 7 - log10(3)
  EXPECT_EQ(best_of(std::array{Score{0.1}, Score{0}}).value, 0);
}

TEST(Scores, ATraitUnderThreeHoldsTheOtherDown) {
  EXPECT_EQ(fuse({80}, {2.999}).value, 2.999);
  EXPECT_EQ(fuse({1}, {80}).value, 1);
  EXPECT_EQ(fuse({4}, {4}).value, 6.711);  // 1e-8 × (1 + ln 1e8) = 1.942e-7
}

TEST(Batch, KeepsTheOrderAndThrowsTheFirstErrorThoughALaterOneIsQuicker) {
  const auto numbered = [](std::size_t nth) { return Refusal{RefusalReason::no_hand, std::to_string(nth)}; };
  const auto made = make_templates(100, numbered);
  ASSERT_EQ(made.size(), 100);
  for (std::size_t nth = 0; nth < made.size(); ++nth)
    EXPECT_EQ(made[nth].refusal().advice, std::to_string(nth));

  std::atomic<int> begun = 0;
  const auto fail_from_the_third = [&](std::size_t nth) {
    ++begun;
    if (nth == 2) std::this_thread::sleep_for(std::chrono::milliseconds(20));
    if (nth >= 2) throw Error(nth == 2 ? ErrorCode::invalid_image : ErrorCode::too_large, "unreadable");
    return numbered(nth);
  };
  EXPECT_TRUE(throws([&] { make_templates(10'000, fail_from_the_third); }, ErrorCode::invalid_image));
  EXPECT_LT(begun, 1000);
}

TEST(Scores, FusedStrangersPassNoMoreOftenThanTheScoreSays) {
  // Chances are drawn from the corner where both are under 1e-3; nothing outside it can reach 3.
  std::mt19937 random(1);
  std::exponential_distribution beyond(std::log(10));
  constexpr int kPairs = 200'000;
  int passed = 0;
  for (int i = 0; i < kPairs; ++i)
    passed += fuse({3 + beyond(random)}, {3 + beyond(random)}).value >= 7 ? 1 : 0;
  const double rate = 1e-6 * passed / kPairs;
  EXPECT_LT(rate, 1e-7);
  EXPECT_GT(rate, 1e-8);
}

}  // namespace
}  // namespace thenar
