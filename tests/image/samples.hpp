#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <opencv2/core.hpp>
#include <string>
#include <string_view>

#include "image/picture.hpp"
#include "support/errors.hpp"
#include "thenar/image.hpp"

namespace thenar::test {

inline cv::Mat noise(cv::Size size, int type, int seed = 1) {
  cv::Mat pixels(size, type);
  cv::RNG(seed).fill(pixels, cv::RNG::UNIFORM, 0, pixels.depth() == CV_8U ? 256 : 65536);
  return pixels;
}

/// Smooth enough to survive lossy coding, and different under every turn and mirroring.
inline cv::Mat ramps(cv::Size size) {
  cv::Mat3b rgb(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x)
      rgb(y, x) = cv::Vec3b(255 * x / size.width, 255 * y / size.height, 90);
  }
  return rgb;
}

template <typename Pixel>
cv::Mat pixels(int rows, std::initializer_list<Pixel> values) {
  return cv::Mat(std::vector<Pixel>(values), true).reshape(0, rows);
}

/// Plain numbers are 8-bit grey.
inline cv::Mat pixels(int rows, std::initializer_list<int> values) {
  return cv::Mat(std::vector<std::uint8_t>(values.begin(), values.end()), true).reshape(0, rows);
}

inline std::string bytes(std::initializer_list<std::uint8_t> values) {
  return {values.begin(), values.end()};
}

inline std::string little_endian(std::uint32_t value, int size = 4) {
  std::string field;
  for (int i = 0; i < size; ++i) field += static_cast<char>(value >> 8 * i);
  return field;
}

/// An EXIF block that holds the orientation tag alone.
inline std::string exif(std::uint8_t orientation) {
  return bytes(
      {'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, 0x01, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0, 0, 0, 0, 0});
}

/// The table in the EXIF standard: the sides of the shown picture where row 0 and column 0 belong.
inline cv::Mat shown(const cv::Mat3b& stored, int orientation) {
  cv::Mat3b result(orientation < 5 ? stored.size() : cv::Size(stored.rows, stored.cols));
  const int right = result.cols - 1;
  const int bottom = result.rows - 1;
  for (int row = 0; row < stored.rows; ++row) {
    for (int column = 0; column < stored.cols; ++column) {
      const cv::Point places[] = {
          {column, row}, {right - column, row}, {right - column, bottom - row}, {column, bottom - row},
          {row, column}, {right - row, column}, {right - row, bottom - column}, {row, bottom - column}};
      result(places[orientation - 1]) = stored(row, column);
    }
  }
  return result;
}

inline Image decode(std::string_view file) {
  // A block of exactly this size, so that AddressSanitizer sees any read past the end.
  const std::vector<char> exact(file.begin(), file.end());
  return Image::decode(std::as_bytes(std::span(exact)), "sample");
}

/// For a small picture, all of its pixels.
inline cv::Mat overview_of(std::string_view file) { return decode(file).picture().overview().pixels; }

inline testing::AssertionResult same(const cv::Mat& actual, const cv::Mat& expected, double tolerance = 0) {
  if (actual.size() != expected.size() || actual.type() != expected.type()) {
    return testing::AssertionFailure() << "got " << cv::typeToString(actual.type()) << actual.size()
                                       << " for " << cv::typeToString(expected.type()) << expected.size();
  }
  const double difference = cv::norm(actual, expected, cv::NORM_INF);
  if (difference <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "samples differ by up to " << difference;
}

inline testing::AssertionResult is_refused(std::string_view file, std::string_view words,
                                           ErrorCode code = ErrorCode::invalid_image) {
  return throws([&] { decode(file); }, code, words);
}

}  // namespace thenar::test
