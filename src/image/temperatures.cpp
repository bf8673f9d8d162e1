#include "image/temperatures.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <numeric>
#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>
#include <span>
#include <vector>

#include "image/lepton.hpp"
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
  cv::Mat operator()(const cv::Mat& values) const {
    cv::Mat celsius;
    values.convertTo(celsius, CV_32F, gain, offset);
    return celsius;
  }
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
  if (cv::countNonZero(missing) == 0) return;
  double coldest = 0;
  cv::minMaxLoc(values, &coldest, nullptr, nullptr, nullptr, ~missing);
  values.setTo(0, missing);
  cv::Mat1f sums;
  cv::Mat1f counts;
  cv::boxFilter(values, sums, CV_32F, {3, 3}, {-1, -1}, false, cv::BORDER_CONSTANT | cv::BORDER_ISOLATED);
  cv::boxFilter(~missing & 1, counts, CV_32F, {3, 3}, {-1, -1}, false, cv::BORDER_CONSTANT);
  cv::Mat means;
  cv::Mat(sums / cv::max(counts, 1)).convertTo(means, values.type());
  means.setTo(coldest, counts == 0);
  means.copyTo(values, missing);
}

void fill_in_missing_floats(cv::Mat& values) {
  // For no reading, software writes NaN, -9999, absolute zero or an extreme float.
  constexpr float kLowest = -273;
  constexpr float kHighest = 1e9F;
  cv::Mat1b missing(values.size());
  for (int y = 0; y < values.rows; ++y) {
    std::ranges::transform(std::span(values.ptr<float>(y), values.cols), missing[y],
                           [](float value) { return value >= kLowest && value <= kHighest ? 0 : 255; });
  }
  if (cv::countNonZero(missing) == static_cast<int>(missing.total())) {
    throw Error(ErrorCode::invalid_image, "no pixel holds a reading");
  }
  values.setTo(0, missing);
  fill_in(values, missing);
}

// The values as CV_16UC1, if that loses nothing.
std::optional<cv::Mat> as_words(const cv::Mat& values) {
  cv::Mat words;
  values.convertTo(words, CV_16U);
  return cv::norm(kCelsius(words), values, cv::NORM_INF) == 0 ? std::optional(words) : std::nullopt;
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

Picture picture_on_scale(const cv::Mat& values, Scale scale) {
  cv::Mat celsius = scale(values);
  fill_in_missing_floats(celsius);  // Only now does absolute zero show.
  return picture_from_celsius(celsius);
}

Scale scale_of(TemperatureUnit unit) {
  if (unit == TemperatureUnit::celsius) return kCelsius;
  return unit == TemperatureUnit::fahrenheit ? kFahrenheit : kKelvin;
}

}  // namespace

Picture picture_from_celsius(const cv::Mat& celsius) {
  constexpr double kHottestWord = kCentikelvin.gain * 65535 + kCentikelvin.offset;
  // Clamped first, since OpenCV's saturation wraps beyond the range of an int.
  cv::Mat centikelvin;
  cv::Mat(cv::min(celsius, kHottestWord)).convertTo(centikelvin, CV_16U, 100, 100 * kZeroCelsiusInKelvin);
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
  constexpr double kColdestWord = 100 * (kZeroCelsiusInKelvin + kColdestPixel);
  fill_in(words, (words < kColdestWord) | (words == std::numeric_limits<std::uint16_t>::max()));
  return Picture::adopt_temperatures(kCentikelvin(words), words);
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
