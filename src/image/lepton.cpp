#include "image/lepton.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <opencv2/core.hpp>
#include <vector>

namespace thenar {
namespace {

struct Sensor {
  int width;
  int height;
};

// Lepton 3 and Lepton 2.
constexpr std::array kSensors = {Sensor{160, 120}, Sensor{80, 60}};

// Telemetry is three packets of 80 words: three rows of a Lepton 2, or two of a Lepton 3, whose last half row
// is padding. Some drivers keep one row, or give each packet a row of its own.
constexpr int kMostTelemetryRows = 4;

// Telemetry is flags, counters and reserved zeros, which lie far from any level in the scene.
double share_unlike(const cv::Mat1w& rows, const cv::Mat1w& scene) {
  std::vector<std::uint16_t> levels(scene.begin(), scene.end());
  const auto ranked = [&](std::size_t percent) {
    const auto place = levels.begin() + levels.size() * percent / 100;
    std::ranges::nth_element(levels, place);
    return static_cast<double>(*place);
  };
  const double low = 0.75 * ranked(1);
  const double high = 1.25 * ranked(99);
  return cv::countNonZero((rows < low) | (rows > high)) / static_cast<double>(rows.total());
}

bool is_in_tenths_of_a_kelvin(const cv::Mat1w& telemetry) {
  // Words counted from the start of packet A. The first is in that packet, and the others in packet C.
  constexpr int kSensorCentikelvin = 24;
  constexpr int kIsLinearInTemperature = 208;
  constexpr int kIsInHundredths = 209;
  const auto word = [&](int i) { return telemetry(i / telemetry.cols, i % telemetry.cols); };
  return telemetry.total() > kIsInHundredths && word(kSensorCentikelvin) > 23000 &&
         word(kSensorCentikelvin) < 38000 && word(kIsLinearInTemperature) == 1 && word(kIsInHundredths) == 0;
}

}  // namespace

cv::Mat1w without_lepton_telemetry(const cv::Mat1w& frame) {
  for (const Sensor& sensor : kSensors) {
    const int extra = frame.rows - sensor.height;
    if (frame.cols != sensor.width || extra < 1 || extra > kMostTelemetryRows) continue;
    const cv::Mat1w header = frame.rowRange(0, extra);
    const cv::Mat1w footer = frame.rowRange(sensor.height, frame.rows);
    const cv::Mat1w middle = frame.rowRange(extra, sensor.height);
    const double above = share_unlike(header, middle);
    const double below = share_unlike(footer, middle);
    constexpr double kLeastShareUnlike = 0.25;
    if (std::max(above, below) < kLeastShareUnlike) break;
    const int top = above > below ? extra : 0;
    const int gain = is_in_tenths_of_a_kelvin(above > below ? header : footer) ? 10 : 1;
    cv::Mat1w pixels;
    frame.rowRange(top, top + sensor.height).convertTo(pixels, -1, gain);
    return pixels;
  }
  return frame;
}

std::optional<cv::Mat1w> bare_lepton_frame(std::span<const std::byte> bytes) {
  for (const Sensor& sensor : kSensors) {
    for (int rows = sensor.height; rows <= sensor.height + kMostTelemetryRows; ++rows) {
      if (bytes.size() != sizeof(std::uint16_t) * sensor.width * rows) continue;
      cv::Mat1w frame(rows, sensor.width);
      std::memcpy(frame.data, bytes.data(), bytes.size());
      return frame;
    }
  }
  return std::nullopt;
}

}  // namespace thenar
