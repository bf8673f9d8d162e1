#include <gmock/gmock.h>

#include <cstring>
#include <opencv2/imgproc.hpp>
#include <random>

#include "hand/geometry.hpp"
#include "hand/network.hpp"
#include "support/hands.hpp"
#include "support/scratch_folder.hpp"
#include "support/simd_targets.hpp"
#include "thenar/compare.hpp"
#include "thenar/inspect.hpp"

// The hands here come from src/synth, which shares no code with the drawings that the finder was trained on.
namespace thenar {
namespace {

using test::capture_of;
using testing::HasSubstr;
using enum SyntheticView;

const synth::Rendering& usual_palm() {
  static const auto rendering = synth::render(
      {.seed = 5, .rotation = 0, .background = SyntheticBackground::dark, .size = {{480, 360}}});
  return rendering;
}

std::string_view verdict(const Capture& capture) {
  const auto refusal = inspect(capture).refusal;
  return refusal ? name_of(refusal->reason) : "usable";
}

void expect_region_on_hand(const Capture& capture, const synth::Truth& truth) {
  const Inspection inspection = inspect(capture);
  ASSERT_TRUE(inspection.usable()) << inspection.refusal->advice;
  const auto corner = [&](int n) { return Point((*inspection.region)[n].x, (*inspection.region)[n].y); };
  EXPECT_LT(length((corner(0) + corner(2)) / 2 - truth.palm_centre), 0.25 * truth.palm_width);
  EXPECT_LT(std::abs(angle_between(corner(0) - corner(3), truth.finger_direction)), radians(14));
  EXPECT_NEAR(length(corner(1) - corner(0)) / truth.palm_width, 0.92, 0.22);
}

bool match(const Capture& one, const Capture& other) {
  return compare(*Template::from(one), *Template::from(other)).match;
}

TEST(Finder, FindsEitherHandAtAnyRotation) {
  for (const SyntheticView view : {palm, thermal, fist}) {
    for (int hand = 0; hand < 6; ++hand) {
      SCOPED_TRACE(testing::Message() << "view " << static_cast<int>(view) << ", hand " << hand);
      const auto [pixels, truth] =
          synth::render({.seed = 3,
                         .hand = hand,
                         .view = view,
                         .rotation = 63 * hand - 170,
                         .background = hand % 3 == 0 ? SyntheticBackground::light : SyntheticBackground::dark,
                         .size = {{400, 300}}});
      expect_region_on_hand(capture_of(pixels, test::trait_of(view)), truth);
    }
  }
}

TEST(Finder, FindsASmallHandAmongClutter) {
  cv::Mat room(1080, 1440, CV_8UC3, cv::Scalar(150, 140, 120));
  cv::RNG dice(1);
  for (int i = 0; i < 60; ++i) {
    cv::Scalar_<int> draw;
    for (int& value : draw.val) value = dice.uniform(0, 256);
    cv::rectangle(room, cv::Rect(5 * draw[0], 4 * draw[1], 20 + draw[2], 20 + draw[3]),
                  cv::Scalar(draw[3], draw[0], draw[2]), cv::FILLED);
  }
  auto [pixels, truth] = usual_palm();
  cv::Mat red;
  cv::extractChannel(pixels, red, 0);
  pixels.copyTo(room(cv::Rect({700, 720}, pixels.size())), red > 70);
  truth.palm_centre += Point(700, 720);
  expect_region_on_hand(capture_of(room), truth);
}

TEST(Finder, ATurnedGreyCaptureMatchesAnUprightColourOne) {
  cv::Mat grey;
  cv::cvtColor(synth::render({.seed = 5, .capture = 1, .rotation = 140}).pixels, grey, cv::COLOR_RGB2GRAY);
  EXPECT_TRUE(match(capture_of(usual_palm().pixels), capture_of(grey)));
}

TEST(Finder, AMirrorImageMatchesOnlyWhenItIsDeclared) {
  cv::Mat flipped;
  cv::flip(usual_palm().pixels, flipped, 1);
  Capture mirror = capture_of(flipped);
  EXPECT_FALSE(match(capture_of(usual_palm().pixels), mirror));
  mirror.mirrored = true;
  EXPECT_TRUE(match(capture_of(usual_palm().pixels), mirror));
}

TEST(Finder, InvertedVeinsScoreTheSame) {
  const cv::Mat one = synth::render({.view = fist}).pixels;
  const cv::Mat other = synth::render({.capture = 1, .view = fist}).pixels;
  const auto score = [](const cv::Mat& a, const cv::Mat& b) {
    return compare(*Template::from(capture_of(a, Trait::vein)), *Template::from(capture_of(b, Trait::vein)))
        .score.value;
  };
  EXPECT_NEAR(score(~one, ~other) / score(one, other), 1, 0.1);
}

TEST(Refusals, PicturesWithoutAHandHaveNoRegion) {
  std::vector<cv::Mat> pictures(8);
  for (cv::Mat& picture : pictures) picture = cv::Mat(240, 320, CV_8U, 20);
  cv::RNG(1).fill(pictures[1], cv::RNG::UNIFORM, 0, 256);
  cv::resize(pictures[1](cv::Rect(0, 0, 12, 9)), pictures[2], pictures[2].size(), 0, 0, cv::INTER_CUBIC);
  cv::ellipse(pictures[3], {160, 130}, {60, 90}, 20, 0, 360, 200, cv::FILLED);
  cv::rectangle(pictures[4], {110, 70, 100, 170}, 200, cv::FILLED);
  for (int y = 40; y < 240; y += 45) cv::putText(pictures[5], "WHIM mill", {10, y}, 0, 1.6, 220, 4);
  pictures[6] = cv::Mat(1, 1, CV_8U, 90);
  pictures[7] = cv::Mat(2, 5000, CV_16U, 30'000);
  for (const cv::Mat& picture : pictures) {
    for (const Trait trait : {Trait::palm, Trait::vein}) {
      const Inspection inspection = inspect(capture_of(picture, trait));
      ASSERT_FALSE(inspection.usable()) << &picture - pictures.data();
      EXPECT_EQ(inspection.refusal->reason, RefusalReason::no_hand);
      EXPECT_FALSE(inspection.region);
    }
  }
}

TEST(Refusals, EachFaultIsNamed) {
  const cv::Mat& pixels = usual_palm().pixels;
  cv::Mat changed;
  cv::hconcat(pixels.colRange(80, 400), pixels.colRange(80, 400), changed);
  EXPECT_EQ(verdict(capture_of(changed)), "several_hands");
  cv::resize(pixels, changed, {}, 0.3, 0.3, cv::INTER_AREA);
  EXPECT_EQ(verdict(capture_of(changed)), "too_far");
  cv::GaussianBlur(pixels, changed, {}, 3.5);
  EXPECT_EQ(verdict(capture_of(changed)), "blurred");
  EXPECT_EQ(verdict(capture_of(pixels * 4)), "overexposed");
  EXPECT_EQ(verdict(capture_of(pixels / 28)), "too_dark");

  changed = pixels.clone();
  cv::RNG dice(2);
  for (int i = 0; i < 1200; ++i) {
    const int x = dice.uniform(0, changed.cols);
    cv::circle(changed, {x, dice.uniform(0, changed.rows)}, 1, cv::Scalar::all(50), cv::FILLED);
  }
  EXPECT_EQ(verdict(capture_of(changed)), "dirty");
  cv::applyColorMap(synth::render({.view = fist}).pixels, changed, cv::COLORMAP_JET);
  cv::cvtColor(changed, changed, cv::COLOR_BGR2RGB);
  EXPECT_EQ(verdict(capture_of(changed, Trait::vein)), "false_colour");
}

TEST(Refusals, AFistIsNoPalm) {
  EXPECT_EQ(verdict(capture_of(synth::render({.view = fist}).pixels, Trait::palm)), "fingers_curled");
}

TEST(Refusals, ACutOffHandKeepsItsRegionAndTheAdviceNamesTheEdge) {
  const auto& [pixels, truth] = usual_palm();
  const cv::Mat fingers = pixels.rowRange(0, cvRound(truth.palm_centre.y - 0.1 * truth.palm_width));
  cv::Mat turned;
  cv::rotate(fingers, turned, cv::ROTATE_90_CLOCKWISE);
  for (const auto& [picture, edge] : {std::pair(fingers, "bottom edge"), std::pair(turned, "left edge")}) {
    const Inspection inspection = inspect(capture_of(picture));
    ASSERT_FALSE(inspection.usable());
    EXPECT_EQ(inspection.refusal->reason, RefusalReason::cut_off);
    EXPECT_THAT(inspection.refusal->advice, HasSubstr(edge));
    EXPECT_TRUE(inspection.region);
  }
}

TEST(Refusals, CropsWithoutSkinAreRefused) {
  const std::vector<std::function<double(double, double)>> patterns = {
      [](double, double) { return 128; },
      [](double x, double y) { return 40 + x + y / 3; },
      [](double x, double y) { return 220 * std::exp(-(squared(x - 64) + squared(y - 64)) / 5000); },
      [](double x, double y) { return std::hypot(x - 64, y - 64) < 50 ? 200 : 30; },
      [](double x, double) { return 128 + 50 * std::sin(x); },
      [](double x, double y) { return 128 + 50 * std::sin(x / 2 + y / 3); },
      [](double x, double y) { return 128 + 50 * std::sin(std::hypot(x - 64, y - 64) / 2); },
      [](double x, double y) {
        return (static_cast<int>(x / 16) + static_cast<int>(y / 16)) % 2 * 150 + 50;
      }};
  for (const auto& pattern : patterns) {
    for (const double noise : {0, 2}) {
      cv::Mat_<uchar> crop(128, 128);
      cv::RNG dice(3);
      for (int i = 0; i < 128 * 128; ++i)
        crop(i) = cv::saturate_cast<uchar>(pattern(i % 128, i >> 7) + dice.gaussian(noise));
      for (const Trait trait : {Trait::palm, Trait::vein}) {
        EXPECT_NE(verdict(capture_of(crop, trait, Framing::crop)), "usable")
            << "pattern " << &pattern - patterns.data() << ", noise " << noise << ", " << name_of(trait);
      }
    }
  }
}

TEST(Inspection, QualityFallsUnderItsLimitExactlyWhenRefused) {
  const auto least = [](const Inspection& inspection) {
    return std::ranges::min(inspection.quality, {}, &QualityComponent::value);
  };
  EXPECT_GT(least(inspect(capture_of(usual_palm().pixels))).value, kLeastQuality);
  cv::Mat small;
  cv::resize(usual_palm().pixels, small, {}, 0.3, 0.3, cv::INTER_AREA);
  const QualityComponent worst = least(inspect(capture_of(small)));
  EXPECT_EQ(worst.name, "size");
  EXPECT_LT(worst.value, kLeastQuality);
}

TEST(Inspection, WritesEachStageAndLeavesNoneFromAnEarlierCapture) {
  const test::ScratchFolder folder;
  folder.write("notes.txt", "mine");
  const Inspection inspection = inspect({Trait::vein, synthesize({.view = thermal})}, folder.path());
  EXPECT_EQ(Image::read(folder / "stage-05-region.png").width(), 104);
  EXPECT_GT(Image::read(folder / "overview.png").width(), 960);
  const Inspection from_table = inspect({Trait::vein, Image::read(folder / "temperatures.csv")});
  EXPECT_NEAR(from_table.temperature.value().mean, inspection.temperature.value().mean, 0.001);
  EXPECT_NEAR(inspection.temperature->max, 34, 5);

  inspect(capture_of(cv::Mat(60, 80, CV_8U, 9)), folder.path());
  EXPECT_FALSE(exists(folder / "stage-05-region.png"));
  EXPECT_EQ(folder.read("notes.txt"), "mine");
}

TEST(Network, EveryTargetConvolvesAsPlainLoopsDo) {
  std::mt19937 random(1);
  const auto small = [&] { return static_cast<std::int16_t>(random() % 8001) - 4000; };
  for (const Network::Shape shape :
       {Network::Shape{4, 32, 3, 2, 1, 1}, {16, 16, 3, 1, 0, 0}, {6, 48, 1, 1, 0, 1}}) {
    const int taps = shape.side * shape.side * shape.inputs;
    std::vector<std::int32_t> biases(shape.outputs);
    std::vector<std::int16_t> weights(static_cast<std::size_t>(shape.outputs) * taps);
    std::ranges::generate(biases, small);
    std::ranges::generate(weights, small);
    std::vector<std::byte> file;
    const auto put = [&](auto value) {
      std::ranges::copy(std::as_bytes(std::span(&value, 1)), std::back_inserter(file));
    };
    put(1);
    put(shape);
    std::ranges::for_each(biases, put);
    std::ranges::for_each(weights, put);
    const std::byte* bytes = file.data();
    const Network network(bytes);
    EXPECT_EQ(bytes, file.data() + file.size());

    Features input(9, 7, shape.inputs);
    for (int y = 0; y < input.height(); ++y) std::generate(input.at(0, y), input.at(input.width(), y), small);
    const auto expected = [&](int x, int y, int output) {
      int sum = biases[output];
      for (int tap = 0; tap < taps; ++tap) {
        const int cell = tap / shape.inputs;
        sum += weights[(output / 16 * taps + tap - tap % 2) * 16 + output % 16 * 2 + tap % 2] *
               input.at(x * shape.stride - shape.padding + cell % shape.side,
                        y * shape.stride - shape.padding + cell / shape.side)[tap % shape.inputs];
      }
      return std::clamp((sum + 2048) >> 12, shape.rectified != 0 ? 0 : -32768, 32767);
    };
    test::on_every_target([&] {
      const Features output = network(input);
      ASSERT_EQ(output.width(), shape.stride == 2 ? 5 : 10 - shape.side);
      for (int i = 0; i < output.width() * output.height() * shape.outputs; ++i) {
        const int x = i / shape.outputs % output.width();
        const int y = i / shape.outputs / output.width();
        ASSERT_EQ(output.at(x, y)[i % shape.outputs], expected(x, y, i % shape.outputs));
      }
    });
  }
}

}  // namespace
}  // namespace thenar
