#include "faults.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "image/picture.hpp"
#include "image/write.hpp"
#include "thenar/image.hpp"

namespace thenar::bench {
namespace {

Fault blur(double sigma) {
  return {fmt::format("blur {}", sigma),
          [=](cv::Mat& levels, int) { cv::GaussianBlur(levels, levels, {}, sigma); }};
}

Fault exposure(double gain) {
  return {fmt::format("exposure {}", gain), [=](cv::Mat& levels, int) { levels *= gain; }};
}

void quarter_resolution(cv::Mat& levels, int /*seed*/) {
  cv::Mat small;
  cv::resize(levels, small, levels.size() / 4, 0, 0, cv::INTER_AREA);
  cv::resize(small, levels, levels.size());
}

void coarse_jpeg(cv::Mat& levels, int seed) {
  const auto file = std::filesystem::temp_directory_path() / fmt::format("thenar-{}-{}.jpg", getpid(), seed);
  levels.convertTo(levels, CV_8U);
  write_jpeg(file, levels, 20);
  levels = Image::read(file).picture().luma(1).pixels.clone();
  remove(file);
}

void noise(cv::Mat& levels, int seed) {
  cv::Mat grain(levels.size(), CV_32F);
  cv::RNG(seed + 1).fill(grain, cv::RNG::NORMAL, 0, 5);
  levels += grain;
}

// Multiplies each pixel by `gain(x, y, its distance from the middle in halves of the shorter side)`.
template <typename Gain>
Fault shading(std::string name, const Gain& gain, bool fitted = true) {
  return {std::move(name),
          [=](cv::Mat& levels, int) {
            const float half = std::min(levels.rows, levels.cols) / 2.0F;
            for (int y = 0; y < levels.rows; ++y) {
              for (int x = 0; x < levels.cols; ++x) {
                const float radius = std::hypot(x - levels.cols / 2.0F, y - levels.rows / 2.0F) / half;
                levels.at<float>(y, x) *= gain(x, y, radius);
              }
            }
          },
          fitted};
}

Fault stripes(float strength, float degrees) {
  constexpr float kPi = std::numbers::pi_v<float>;
  const cv::Point2f wave =
      cv::Point2f(std::cos(degrees * kPi / 180), std::sin(degrees * kPi / 180)) * (kPi / 4);
  return shading(fmt::format("stripes {:g}% at {}°", 100 * strength, degrees),
                 [=](int x, int y, float) { return 1 + strength * std::sin(wave.x * x + wave.y * y); });
}

Fault fixed_pattern(float strength, bool by_column) {
  constexpr int kSide = 512;
  cv::Mat_<float> gains(kSide, kSide);
  cv::RNG(7).fill(gains, cv::RNG::NORMAL, 1, strength);
  return shading(
      fmt::format("{} pattern {:g}%", by_column ? "column" : "pixel", 100 * strength),
      [=](int x, int y, float) { return gains(by_column ? 0 : y % kSide, x % kSide); }, by_column);
}

// `count` marks on each region's worth of the glass, which leave `through` of the light.
template <typename Draw>
Fault dirt(std::string name, int count, float through, Draw draw, bool fitted = true) {
  return {std::move(name),
          [=](cv::Mat& levels, int) {
            cv::Mat marks = cv::Mat::zeros(levels.size(), CV_8U);
            cv::RNG places(count);
            for (std::size_t n = 0; n < count * levels.total() / (kRegionPixels * kRegionPixels); ++n) {
              const int x = places.uniform(0, levels.cols);
              draw(marks, cv::Point(x, places.uniform(0, levels.rows)), places);
            }
            marks.convertTo(marks, CV_32F, (through - 1) / 255, 1);
            levels = levels.mul(marks);
          },
          fitted};
}

Fault specks(int count, float through, bool fitted = true) {
  return dirt(
      fmt::format("{} specks ×{}", count, through), count, through,
      [](cv::Mat& marks, cv::Point at, cv::RNG& dice) {
        cv::circle(marks, at * 16, dice.uniform(12, 48), 255, cv::FILLED, cv::LINE_AA, 4);
      },
      fitted);
}

void scratch(cv::Mat& marks, cv::Point at, cv::RNG& dice) {
  const int run = dice.uniform(-40, 40);
  cv::line(marks, at, at + cv::Point(run, dice.uniform(-40, 40)), 255, 1, cv::LINE_AA);
}

}  // namespace

std::vector<Fault> camera_faults() {
  // Faint forms are here too: they pass the checks that refuse strong ones.
  return {
      {"none", [](cv::Mat&, int) {}},
      blur(1),
      blur(2),
      blur(4),
      {"quarter resolution", quarter_resolution},
      {"JPEG quality 20", coarse_jpeg},
      {"noise 5", noise},
      exposure(0.25),
      exposure(1.8),
      shading("smooth vignette", [](int, int, float radius) { return std::exp(-0.7F * radius * radius); }),
      shading("hard vignette", [](int, int, float radius) { return radius < 0.9F ? 1 : 0.2F; }),
      shading("wide hard vignette", [](int, int, float radius) { return radius < 1.15F ? 1 : 0.6F; }),
      stripes(0.03F, 0),
      stripes(0.03F, 90),
      stripes(0.03F, 30),
      stripes(0.01F, 30),
      fixed_pattern(0.03F, true),
      fixed_pattern(0.01F, true),
      specks(10, 0.4F),
      specks(30, 0.4F),
      specks(10, 0.75F),
      specks(30, 0.75F),
      specks(30, 1.3F),
      specks(10, 0.9F),
      specks(30, 0.9F, false),
      dirt("10 scratches", 10, 0.8F, scratch, false),
      fixed_pattern(0.03F, false)};
}

}  // namespace thenar::bench
