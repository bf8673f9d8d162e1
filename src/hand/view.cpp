#include "hand/view.hpp"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>
#include <span>

#include "image/shrink.hpp"

namespace thenar {
namespace {

// Over 8 bits, leaving out the extremes, so that a lamp or a dead pixel does not take the range.
cv::Mat stretched(const cv::Mat& deep) {
  cv::Mat sample;
  cv::resize(deep, sample, {48, 48}, 0, 0, cv::INTER_NEAREST);
  const std::span levels(sample.ptr<std::uint16_t>(), sample.total());
  std::ranges::sort(levels);
  const double low = levels[levels.size() / 100];
  const double gain = 235 / std::max(levels[levels.size() - 1 - levels.size() / 100] - low, 1.0);
  cv::Mat grey;
  deep.convertTo(grey, CV_8U, gain, 10 - gain * low);
  return grey;
}

template <int Channels>
Features to_features(const cv::Mat& pixels, const cv::Mat& inside) {
  // Grey levels added to the spread, so that the noise of a blank picture is not raised to full contrast.
  constexpr float kLeastSpread = 3;
  constexpr int kGreen = Channels / 2;
  constexpr int kBlue = Channels - 1;
  const auto quarters_of = [](const uchar* pixel) { return pixel[0] + 2 * pixel[kGreen] + pixel[kBlue]; };
  const int width = pixels.cols;
  std::int64_t sum = 0;
  std::int64_t squares = 0;
  for (int y = 0; y < pixels.rows; ++y) {
    const uchar* row = pixels.ptr(y);
    const uchar* is_inside = inside.ptr(y);
    int row_sum = 0;
    int row_squares = 0;
    for (int x = 0; x < width; ++x) {
      const auto quarters = static_cast<std::int16_t>(quarters_of(row + x * Channels) * (is_inside[x] & 1));
      row_sum += quarters;
      row_squares += quarters * quarters;
    }
    sum += row_sum;
    squares += row_squares;
  }
  const std::int64_t count = std::max(cv::countNonZero(inside), 1);
  const auto mean = static_cast<int>(sum / count);
  const float spread = std::sqrt(static_cast<float>(squares * count - sum * sum)) / (4 * count);

  // The feature for each difference in quarters of a grey level.
  constexpr int kMostQuarters = 4 * 255;
  std::array<std::int16_t, 2 * kMostQuarters + 1> table;
  const int gain = cvRound(64 * Features::kOne / (spread + kLeastSpread));
  for (int i = 0; i < std::ssize(table); ++i)
    table[i] = std::clamp(gain * (i - kMostQuarters) >> 8, -32768, 32767);
  const std::int16_t* feature = &table[kMostQuarters];

  Features features(width, pixels.rows, 4);
  for (int y = 0; y < pixels.rows; ++y) {
    const uchar* pixel = pixels.ptr(y);
    const uchar* is_inside = inside.ptr(y);
    std::int16_t* cell = features.at(0, y);
    for (int x = 0; x < width; ++x, pixel += Channels, cell += 4) {
      if (is_inside[x] == 0) continue;
      cell[0] = feature[quarters_of(pixel) - mean];
      cell[1] = feature[4 * (pixel[0] - pixel[kGreen])];
      cell[2] = feature[4 * (pixel[kBlue] - pixel[kGreen])];
      cell[3] = 1 << Features::kBits;
    }
  }
  return features;
}

}  // namespace

bool is_on_light(const cv::Mat& grey) {
  const cv::Scalar edges = cv::mean(grey.row(0)) + cv::mean(grey.row(grey.rows - 1)) + cv::mean(grey.col(0)) +
                           cv::mean(grey.col(grey.cols - 1));
  return edges[0] / 4 > cv::mean(grey)[0];
}

Scene::Scene(const Picture& picture, Trait trait) : size_(picture.size()) {
  Level level = trait == Trait::palm ? picture.overview() : picture.luma(picture.overview().reduction);
  if (level.pixels.depth() != CV_8U) level.pixels = stretched(level.pixels);
  if (trait == Trait::vein && is_on_light(level.pixels)) level.pixels = cv::Mat(~level.pixels);
  levels_.push_back(level);
  constexpr int kSmallestSide = 32;
  while (std::min(level.pixels.rows, level.pixels.cols) >= 2 * kSmallestSide) {
    levels_.push_back(level = {shrink(level.pixels, 2), 2 * level.reduction});
  }
}

Features Scene::view(const Placement& window, cv::Size size) const {
  // The coarsest level that still has about a pixel for each of the view's.
  const Level* level = levels_.data();
  while (level != &levels_.back() && level[1].reduction <= 1.15F * length(window.right)) ++level;
  const Placement within = window.scaled(1.0F / level->reduction);
  const auto convert = level->pixels.channels() == 1 ? to_features<1> : to_features<3>;
  return convert(sample(level->pixels, within, size), inside_of(level->pixels.size(), within, size));
}

}  // namespace thenar
