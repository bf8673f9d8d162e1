#include "image/temperatures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>
#include <span>
#include <vector>

#include "image/lepton.hpp"
#include "image/shrink.hpp"
#include "table/temperature_table.hpp"
#include "thenar/image.hpp"
#include "thenar/result.hpp"

namespace thenar {
namespace {

// °C = value × gain + offset.
struct Scale {
  double gain;
  double offset;

  double operator()(double value) const { return value * gain + offset; }
};

constexpr Scale kCelsius = {1, 0};
constexpr Scale kFahrenheit = {5.0 / 9, -32 * 5.0 / 9};
constexpr Scale kKelvin = {1, -kZeroCelsiusInKelvin};
constexpr Scale kCentikelvin = {0.01, -kZeroCelsiusInKelvin};

// The median, and the ends without the half percent at each that dead pixels may take.
struct Spread {
  float low;
  float median;
  float high;
};

template <typename Sample>
Spread spread_of(const cv::Mat_<Sample>& values) {
  // About 32 by 32 samples tell units apart as well as all would.
  const int step = std::max(1, std::min(values.rows, values.cols) / 32);
  std::vector<float> samples;
  for (int y = 0; y < values.rows; y += step) {
    for (int x = y / step % step; x < values.cols; x += step) samples.push_back(values(y, x));
  }
  const auto ranked = [&](std::size_t rank) {
    std::ranges::nth_element(samples, samples.begin() + rank);
    return samples[rank];
  };
  const std::size_t margin = samples.size() / 200;
  return {ranked(margin), ranked(samples.size() / 2), ranked(samples.size() - 1 - margin)};
}

// °C. A clear sky, and the top of the usual range of a sensor.
constexpr double kColdestPixel = -60;
constexpr double kHottestPixel = 150;

// Whether, on this scale, the values are those of a place where a person could be.
bool is_everyday_scene(const Spread& spread, Scale scale) {
  return scale(spread.low) >= kColdestPixel && scale(spread.high) <= kHottestPixel &&
         scale(spread.median) >= -40 && scale(spread.median) <= 60;
}

// Whether the bulk of the values are any that a thermal camera might report.
bool is_possible_scene(const Spread& spread, Scale scale) {
  return scale(spread.median) >= -100 && scale(spread.median) <= 200;
}

// Fewer bits that were shifted or stretched to 16 leave gaps between their levels.
bool is_stretched(const cv::Mat1w& words) {
  unsigned step = 0;
  for (const std::uint16_t word : words) {
    step = std::gcd(step, word);
    if (step != 0 && step < 16) return false;
  }
  return step == 257 || std::has_single_bit(step);
}

// A lone pixel takes the mean of its neighbours. A masked area becomes background, as cold as any pixel.
void fill_in(cv::Mat& values, const cv::Mat1b& missing) {
  values.setTo(0, missing);
  double coldest = 0;
  cv::minMaxLoc(values, &coldest, nullptr, nullptr, nullptr, ~missing);
  cv::Mat1f sums;
  cv::Mat1f counts;
  cv::boxFilter(values, sums, CV_32F, {3, 3}, {-1, -1}, false, cv::BORDER_CONSTANT | cv::BORDER_ISOLATED);
  cv::boxFilter(~missing & 1, counts, CV_32F, {3, 3}, {-1, -1}, false, cv::BORDER_CONSTANT);
  cv::Mat means;
  cv::Mat(sums / cv::max(counts, 1)).convertTo(means, values.type());
  means.setTo(coldest, counts == 0);
  means.copyTo(values, missing);
}

template <typename Sample, typename Test>
bool every_value(const cv::Mat& values, const Test& test) {
  for (int y = 0; y < values.rows; ++y) {
    // Counting has no branch, so the compiler can vectorise it.
    int passed = 0;
    for (const Sample value : std::span(values.ptr<Sample>(y), values.cols)) passed += test(value) ? 1 : 0;
    if (passed < values.cols) return false;
  }
  return true;
}

template <typename Sample, typename Test>
void fill_in_unless(cv::Mat& values, const Test& is_reading) {
  if (every_value<Sample>(values, is_reading)) return;
  cv::Mat1b missing(values.size());
  for (int y = 0; y < values.rows; ++y) {
    std::ranges::transform(std::span(values.ptr<Sample>(y), values.cols), missing[y],
                           [&](Sample value) { return is_reading(value) ? 0 : 255; });
  }
  if (cv::countNonZero(missing) == static_cast<int>(missing.total())) {
    throw Error(ErrorCode::invalid_image, "no pixel holds a reading");
  }
  fill_in(values, missing);
}

void fill_in_missing_floats(cv::Mat& values) {
  // For no reading, software writes NaN, -9999, absolute zero or an extreme float.
  constexpr float kLowest = -273;
  constexpr float kHighest = 1e9F;
  fill_in_unless<float>(
      values, [](float value) { return std::bit_and<bool>()(value >= kLowest, value <= kHighest); });
}

// The values as CV_16UC1, if that loses nothing.
std::optional<cv::Mat> as_words(const cv::Mat& values) {
  if (!every_value<float>(values,
                          [](float value) { return cv::saturate_cast<std::uint16_t>(value) == value; }))
    return std::nullopt;
  cv::Mat words;
  values.convertTo(words, CV_16U);
  return words;
}

std::optional<Scale> guess_scale(const Spread& spread, bool are_whole) {
  const bool are_fractions = spread.low >= 0 && spread.high <= 1;
  const bool are_bytes = are_whole && spread.high <= 255 && spread.high - spread.low > 60;
  if (are_fractions || are_bytes) return std::nullopt;
  // From a cool room to a fever. In °C, nothing in the picture could be touched.
  if (spread.low >= 50 && spread.high <= 110) return kFahrenheit;
  for (const Scale scale : {kCelsius, kKelvin}) {
    if (is_possible_scene(spread, scale)) return scale;
  }
  return is_everyday_scene(spread, kCentikelvin) ? std::optional(kCentikelvin) : std::nullopt;
}

Picture picture_on_scale(cv::Mat values, Scale scale) {
  values.convertTo(values, CV_32F, scale.gain, scale.offset);
  fill_in_missing_floats(values);  // Only now does absolute zero show.
  return picture_from_celsius(values);
}

Scale scale_of(TemperatureUnit unit) {
  if (unit == TemperatureUnit::celsius) return kCelsius;
  return unit == TemperatureUnit::fahrenheit ? kFahrenheit : kKelvin;
}

}  // namespace

Picture picture_from_celsius(const cv::Mat& celsius) {
  constexpr double kHottestWord = kCentikelvin.gain * 65535 + kCentikelvin.offset;
  // Clamped first, since OpenCV's saturation wraps beyond the range of an int.
  const cv::Mat centikelvin(celsius.size(), CV_16UC1);
  cv::Mat clamped;
  in_strips(celsius.size(), [&](cv::Range rows) {
    cv::min(celsius.rowRange(rows), kHottestWord, clamped);
    clamped.convertTo(centikelvin.rowRange(rows), CV_16U, 100, 100 * kZeroCelsiusInKelvin);
  });
  return Picture::adopt_temperatures(celsius, centikelvin);
}

Picture picture_from_readings(cv::Mat celsius) {
  fill_in_missing_floats(celsius);
  const Spread spread = spread_of<float>(celsius);
  if (!is_possible_scene(spread, kCelsius)) {
    throw Error(ErrorCode::invalid_image,
                fmt::format("numbers around {:g} cannot be temperatures in °C", spread.median));
  }
  return picture_from_celsius(celsius);
}

Picture picture_from_words(cv::Mat words) {
  words = without_lepton_telemetry(words);
  if (words.total() > kMaxThermalPixels ||
      !is_everyday_scene(spread_of<std::uint16_t>(words), kCentikelvin) || is_stretched(words)) {
    return Picture::adopt_grey(words);
  }
  const int coldest = cvRound(100 * (kZeroCelsiusInKelvin + kColdestPixel));
  fill_in_unless<std::uint16_t>(words, [=](std::uint16_t word) {
    return word >= coldest && word < std::numeric_limits<std::uint16_t>::max();
  });
  cv::Mat celsius;
  words.convertTo(celsius, CV_32F, kCentikelvin.gain, kCentikelvin.offset);
  return Picture::adopt_temperatures(celsius, words);
}

Picture picture_from_floats(cv::Mat values) {
  fill_in_missing_floats(values);
  const Spread spread = spread_of<float>(values);
  const auto words = as_words(values);
  const auto scale = guess_scale(spread, words.has_value());
  if (words && (!scale || scale->gain == kCentikelvin.gain)) return picture_from_words(*words);
  if (scale) return picture_on_scale(values, *scale);
  cv::Mat levels;
  cv::normalize(values, levels, 0, 65535, cv::NORM_MINMAX, CV_16U);
  return Picture::adopt_grey(levels);
}

std::optional<Picture> picture_from_table(std::string_view text) {
  auto table = read_temperature_table(text);
  if (!table) return std::nullopt;
  if (!table->unit) return picture_from_floats(table->values);
  fill_in_missing_floats(table->values);
  const Spread spread = spread_of(table->values);
  const Scale scale = scale_of(*table->unit);
  if (!is_possible_scene(spread, scale)) {
    throw Error(ErrorCode::invalid_image,
                fmt::format("line {}: numbers around {:g} cannot be temperatures in the unit stated here",
                            table->unit_line, spread.median));
  }
  return picture_on_scale(table->values, scale);
}

}  // namespace thenar
