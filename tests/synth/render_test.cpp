#include "synth/render.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <opencv2/imgproc.hpp>

#include "support/errors.hpp"

namespace thenar::synth {
namespace {

using enum SyntheticView;

constexpr std::array kViews{palm, thermal, fist};

bool same_pixels(const cv::Mat& a, const cv::Mat& b) { return cv::norm(a, b, cv::NORM_INF) == 0; }

cv::Mat1f grey_of(const cv::Mat& pixels) {
  cv::Mat grey = pixels;
  if (pixels.channels() == 3) cv::cvtColor(pixels, grey, cv::COLOR_RGB2GRAY);
  return grey;
}

// For a palm, the background must be dark.
cv::Mat1b silhouette_of(const cv::Mat& pixels) {
  constexpr int kCentikelvinAt27Celsius = 30015;
  return grey_of(pixels) > (pixels.depth() == CV_16U ? kCentikelvinAt27Celsius : 45);
}

// The picture with the fingers up: `side` palm widths round the palm's centre, in `cells` pixels.
cv::Mat1f upright(const cv::Mat1f& grey, const Truth& truth, float side, int cells) {
  const cv::Point2f down = -truth.finger_direction * (side * truth.palm_width / cells);
  const cv::Point2f right(down.y, -down.x);
  const cv::Point2f corner = truth.palm_centre - (right + down) * (cells / 2);
  cv::Mat1f square;
  cv::warpAffine(grey, square, cv::Matx23f(right.x, down.x, corner.x, right.y, down.y, corner.y),
                 {cells, cells}, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP);
  return square;
}

// The detail that recognition uses, relative to the brightness, with every thumb on the same side.
cv::Mat1f detail_of(const SyntheticShot& shot) {
  const auto [pixels, truth] = render(shot);
  cv::Mat1f region;
  cv::resize(upright(grey_of(pixels), truth, 0.75F, 128), region, {64, 64}, 0, 0, cv::INTER_AREA);
  if (truth.right_hand) cv::flip(region, region, 1);
  cv::Mat1f smooth;
  cv::GaussianBlur(region, smooth, {}, 1.5);
  return region / smooth - 1;
}

// The best correlation of the middle of `a` with `b`, within four cells.
double likeness(const cv::Mat1f& a, const cv::Mat1f& b) {
  cv::Mat1f correlation;
  cv::matchTemplate(b, a(cv::Rect(4, 4, 56, 56)), correlation, cv::TM_CCOEFF_NORMED);
  double best = 0;
  cv::minMaxLoc(correlation, nullptr, &best);
  return best;
}

TEST(SyntheticPicture, EachViewHasItsUsualSizeAndType) {
  const auto expect = [](SyntheticView view, cv::Size size, int type) {
    const cv::Mat pixels = render({.view = view}).pixels;
    EXPECT_EQ(pixels.size(), size);
    EXPECT_EQ(pixels.type(), type);
  };
  expect(palm, {800, 600}, CV_8UC3);
  expect(thermal, {320, 240}, CV_16UC1);
  expect(fist, {640, 480}, CV_8UC1);
}

TEST(SyntheticPicture, ComesInTheSizeAsked) {
  const Image image = synthesize({.size = SyntheticSize{333, 517}});
  EXPECT_EQ(image.width(), 333);
  EXPECT_EQ(image.height(), 517);
}

TEST(SyntheticPicture, IsTheSameWhateverTheNumberOfThreads) {
  const int threads = cv::getNumThreads();
  for (const SyntheticView view : kViews) {
    cv::setNumThreads(1);
    const cv::Mat alone = render({.seed = 5, .view = view}).pixels;
    cv::setNumThreads(threads);
    EXPECT_TRUE(same_pixels(alone, render({.seed = 5, .view = view}).pixels));
  }
}

TEST(SyntheticPicture, ChangesWithSeedHandCaptureAndSession) {
  const cv::Mat first = render({.view = thermal}).pixels;
  EXPECT_FALSE(same_pixels(first, render({.seed = 1, .view = thermal}).pixels));
  EXPECT_FALSE(same_pixels(first, render({.hand = 2, .view = thermal}).pixels));
  EXPECT_FALSE(same_pixels(first, render({.capture = 1, .view = thermal}).pixels));
  EXPECT_FALSE(same_pixels(first, render({.view = thermal, .session = 2}).pixels));
}

TEST(SyntheticPicture, TheBackgroundChangesAndTheHandDoesNot) {
  const auto [on_dark, truth] = render({.background = SyntheticBackground::dark});
  const cv::Mat on_light = render({.background = SyntheticBackground::light}).pixels;
  EXPECT_LT(grey_of(on_dark)(0, 0), 50);
  EXPECT_GT(grey_of(on_light)(0, 0), 190);
  const cv::Rect middle(cv::Point(truth.palm_centre) - cv::Point(40, 40), cv::Size(80, 80));
  EXPECT_LE(cv::norm(on_dark(middle), on_light(middle), cv::NORM_INF), 1);
}

TEST(SyntheticPicture, RefusesFieldsOutOfRange) {
  const auto refused = [](const SyntheticShot& shot, std::string_view words) {
    return test::throws([&] { return synthesize(shot); }, ErrorCode::invalid_argument, words);
  };
  EXPECT_TRUE(refused({.hand = -1}, "hand -1"));
  EXPECT_TRUE(refused({.capture = -1}, "capture -1"));
  EXPECT_TRUE(refused({.session = 0}, "session 0"));
  EXPECT_TRUE(refused({.rotation = std::numeric_limits<double>::quiet_NaN()}, "rotation"));
  EXPECT_TRUE(refused({.size = SyntheticSize{119, 200}}, "119x200"));
  EXPECT_TRUE(refused({.size = SyntheticSize{4097, 3000}}, "4096"));
  EXPECT_TRUE(refused({.size = SyntheticSize{601, 200}}, "3 times"));
}

TEST(SyntheticHand, RotationTurnsTheFingersClockwise) {
  EXPECT_LT(render({.view = thermal, .rotation = 0}).truth.finger_direction.y, -0.99);
  EXPECT_GT(render({.view = thermal, .rotation = 90}).truth.finger_direction.x, 0.99);
  EXPECT_LT(render({.view = thermal, .rotation = -450}).truth.finger_direction.x, -0.99);
}

TEST(SyntheticHand, OnlyTheForearmLeavesTheFrameAtAnyAngle) {
  const std::array<SyntheticSize, 3> sizes{{{320, 240}, {120, 360}, {360, 120}}};
  for (int hand = 0; hand < 36; ++hand) {
    SCOPED_TRACE(hand);
    const auto [pixels, truth] = render({.hand = hand,
                                         .view = hand < 24 ? thermal : fist,
                                         .session = 2,
                                         .rotation = 25.0 * hand,
                                         .size = sizes[hand % sizes.size()]});
    cv::Mat1b border = silhouette_of(pixels);
    border(cv::Rect(1, 1, border.cols - 2, border.rows - 2)) = 0;
    std::vector<cv::Point> touching;
    cv::findNonZero(border, touching);
    ASSERT_FALSE(touching.empty());
    for (const cv::Point2f point : touching) {
      ASSERT_LT((point - truth.palm_centre).dot(truth.finger_direction), -0.7 * truth.palm_width);
    }
  }
}

TEST(SyntheticHand, TheFourWebsAreTheDeepHollowsOfTheSilhouette) {
  for (int hand = 0; hand < 12; ++hand) {
    SCOPED_TRACE(hand);
    const auto [pixels, truth] = render({.hand = hand,
                                         .view = hand < 4 ? palm : thermal,
                                         .session = 2,
                                         .background = SyntheticBackground::dark});
    std::vector<std::vector<cv::Point>> contours;
    cv::findContours(silhouette_of(pixels), contours, cv::RETR_LIST, cv::CHAIN_APPROX_NONE);
    const auto& edge = std::ranges::max(contours, {}, &std::vector<cv::Point>::size);
    std::vector<int> hull;
    cv::convexHull(edge, hull);
    std::vector<cv::Vec4i> hollows;
    cv::convexityDefects(edge, hull, hollows);
    std::erase_if(hollows, [least = 0.4 * truth.palm_width](const cv::Vec4i& hollow) {
      return hollow[3] / 256.0 < least;
    });
    EXPECT_EQ(hollows.size(), 4);
    for (const cv::Point2f web : truth.webs) {
      EXPECT_TRUE(std::ranges::any_of(hollows, [&, reach = 0.06 * truth.palm_width](const cv::Vec4i& hollow) {
        return cv::norm(cv::Point2f(edge[hollow[2]]) - web) < reach;
      }));
    }
  }
}

TEST(SyntheticHand, ARightPalmHasItsThumbOnTheRightAndItsBackOnTheLeft) {
  const auto thumb_is_on_right = [](int hand, SyntheticView view) {
    const Truth truth = render({.hand = hand, .view = view}).truth;
    EXPECT_EQ(truth.right_hand, hand == 1);
    return truth.webs.back().x > truth.palm_centre.x;
  };
  EXPECT_TRUE(thumb_is_on_right(1, palm));
  EXPECT_FALSE(thumb_is_on_right(1, thermal));
  EXPECT_FALSE(thumb_is_on_right(1, fist));
  EXPECT_FALSE(thumb_is_on_right(0, palm));
  EXPECT_TRUE(thumb_is_on_right(0, thermal));
}

TEST(SyntheticHand, IsWarmerThanTheRoomAndCoolestInTheFingers) {
  const auto [pixels, truth] = render({.view = thermal});
  const cv::Mat1f celsius = grey_of(pixels) / 100 - 273.15;
  // 100 cells to the palm width, with the palm's centre at (150, 150).
  const cv::Mat1f hand = upright(celsius, truth, 3, 300);
  const double back = cv::mean(hand(cv::Rect(120, 120, 60, 60)))[0];
  double fingertips = 0;
  cv::minMaxLoc(hand.rowRange(0, 25), nullptr, &fingertips);
  EXPECT_NEAR(celsius(0, 0), 22, 3);
  EXPECT_NEAR(back, 33, 2);
  EXPECT_NEAR(back - fingertips, 2.5, 1.7);
}

TEST(SyntheticHand, ResemblesItselfWeeksLaterAndNoOtherHand) {
  constexpr int kHands = 4;
  for (const SyntheticView view : kViews) {
    std::vector<cv::Mat1f> enrolled(kHands);
    for (int hand = 0; hand < kHands; ++hand) enrolled[hand] = detail_of({.hand = hand, .view = view});
    for (int hand = 0; hand < kHands; ++hand) {
      const cv::Mat1f later = detail_of({.hand = hand, .capture = 1, .view = view, .session = 2});
      for (int other = 0; other < kHands; ++other) {
        EXPECT_EQ(likeness(later, enrolled[other]) > 0.4, hand == other)
            << "view " << static_cast<int>(view) << ", hands " << hand << " and " << other;
      }
    }
  }
}

TEST(SyntheticHand, VeinsThatAreWarmInTheOpenHandAreDarkInTheFist) {
  EXPECT_GT(likeness(detail_of({.view = thermal}), -detail_of({.view = fist})), 0.5);
}

TEST(SyntheticHand, EveryPartOfThePalmHasTextureOfRealisticContrast) {
  const cv::Mat1f detail = detail_of({.seed = 3});
  for (int y = 0; y < detail.rows; y += 16) {
    for (int x = 0; x < detail.cols; x += 16) {
      const double contrast = cv::norm(detail(cv::Rect(x, y, 16, 16))) / 16;
      EXPECT_GT(contrast, 0.008);
      EXPECT_LT(contrast, 0.06);
    }
  }
}

TEST(SyntheticHand, SkinToneVariesBetweenPeopleMoreThanBetweenTheirHands) {
  const auto tone_of = [](int hand) {
    const auto [pixels, truth] = render({.hand = hand, .size = SyntheticSize{160, 120}});
    return cv::mean(upright(grey_of(pixels), truth, 0.7F, 16))[0];
  };
  std::vector<double> tones;
  for (int left = 0; left < 24; left += 2) {
    tones.push_back(tone_of(left));
    EXPECT_NEAR(tone_of(left + 1) / tones.back(), 1, 0.16);
  }
  EXPECT_GT(std::ranges::max(tones) / std::ranges::min(tones), 1.35);
}

}  // namespace
}  // namespace thenar::synth
