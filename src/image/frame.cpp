#include "image/frame.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <opencv2/imgproc.hpp>

#include "image/colour.hpp"
#include "image/faults.hpp"
#include "image/raster.hpp"
#include "image/shrink.hpp"
#include "image/temperatures.hpp"

namespace thenar {
namespace {

// A view of rows that start `offset` bytes into the buffer. The last of them needs no padding.
cv::Mat plane_of(const PixelBuffer& buffer, cv::Size size, int bytes_per_pixel, std::size_t offset = 0) {
  const std::size_t row_bytes = static_cast<std::size_t>(size.width) * bytes_per_pixel;
  const std::size_t stride = buffer.stride == 0 ? row_bytes : buffer.stride;
  if (stride < row_bytes) {
    throw Error(ErrorCode::invalid_argument,
                fmt::format("the stride is {} bytes, but a row takes {}", stride, row_bytes));
  }
  // By division, since a wild stride would overflow a product.
  const std::size_t length = buffer.bytes.size();
  if (offset > length || length - offset < row_bytes ||
      (length - offset - row_bytes) / stride < static_cast<std::size_t>(size.height - 1)) {
    throw Error(ErrorCode::invalid_argument,
                fmt::format("{} bytes are too few for {}x{} pixels in this format at a stride of {}", length,
                            buffer.width, buffer.height, stride));
  }
  return {size, CV_8UC(bytes_per_pixel), const_cast<std::byte*>(buffer.bytes.data() + offset),
          size.height == 1 ? row_bytes : stride};
}

// Copied as bytes, because neither the buffer nor its stride need be aligned.
cv::Mat copy_as(int type, const cv::Mat& bytes) {
  cv::Mat pixels(bytes.size(), type);
  bytes.copyTo(cv::Mat(pixels.size(), bytes.type(), pixels.data));
  return pixels;
}

Picture from_rgb16(const cv::Mat& bytes) {
  return picture_from_raster(read_raster(
      {.size = bytes.size()}, [&](cv::Range rows) { return copy_as(CV_16UC3, bytes.rowRange(rows)); }));
}

Picture from_fractions(const cv::Mat1f& fractions) {
  const std::span values(fractions[0], fractions.total());
  const auto stray = std::ranges::find_if_not(values, [](float value) { return value >= 0 && value <= 1; });
  if (stray != values.end()) {
    throw Error(ErrorCode::invalid_image,
                fmt::format("levels must lie from 0 to 1, but one is {:g}", *stray));
  }
  cv::Mat words;
  fractions.convertTo(words, CV_16U, 65535);
  return Picture::adopt_grey(words);
}

// ITU-R BT.601 as USB cameras send it: luma from 16 to 235, chroma from 16 to 240. OpenCV's fast conversion
// expects each to run from 0 to 255.
cv::Mat rgb_from_yuv(const cv::Mat& y, const cv::Mat& u, const cv::Mat& v) {
  constexpr double kLumaGain = 255.0 / 219;
  constexpr double kChromaGain = 255.0 / 224;
  std::array<cv::Mat, 3> planes;
  y.convertTo(planes[0], -1, kLumaGain, -16 * kLumaGain);
  v.convertTo(planes[1], -1, kChromaGain, 128 * (1 - kChromaGain));
  u.convertTo(planes[2], -1, kChromaGain, 128 * (1 - kChromaGain));
  cv::Mat merged;
  cv::merge(planes.data(), planes.size(), merged);
  cv::Mat rgb(merged.size(), merged.type());
  in_strips(rgb.size(), [&](cv::Range rows) {
    cv::cvtColor(merged.rowRange(rows), rgb.rowRange(rows), cv::COLOR_YCrCb2RGB);
  });
  return rgb;
}

// Keeps `luma` as it is, and works out colour for the overview alone. `u` and `v` are at half size.
Picture from_yuv(const cv::Mat& luma, const cv::Mat& u, const cv::Mat& v) {
  const int reduction = overview_reduction(luma.size());
  const cv::Mat y = shrink(luma, reduction);
  const auto to_overview = [&](const cv::Mat& chroma) {
    cv::Mat scaled;
    if (reduction == 1) {
      cv::resize(chroma, scaled, chroma.size() * 2);
    } else {
      scaled = shrink(chroma, reduction / 2);
    }
    return scaled(cv::Rect({}, y.size()));
  };
  return {luma, rgb_from_yuv(y, to_overview(u), to_overview(v)), y};
}

// The step is a constant so that the compiler can vectorise the loop.
template <int Step>
void pick_bytes(const std::uint8_t* source, std::uint8_t* picked, std::ptrdiff_t count) {
  for (std::ptrdiff_t i = 0; i < count; ++i) picked[i] = source[Step * i];
}

// Two pixels share four bytes, and luma is every other byte from `first_luma`.
Picture from_packed_yuv(const PixelBuffer& buffer, cv::Size size, int first_luma) {
  if (size.width % 2 != 0) {
    throw Error(ErrorCode::invalid_argument,
                fmt::format("YUYV and UYVY need an even width, not {}", size.width));
  }
  const cv::Mat pixels = plane_of(buffer, size, 2);
  cv::Mat luma(size, CV_8UC1);
  cv::Mat u((size.height + 1) / 2, size.width / 2, CV_8UC1);
  cv::Mat v(u.size(), CV_8UC1);
  for (int y = 0; y < size.height; ++y) {
    pick_bytes<2>(pixels.ptr(y) + first_luma, luma.ptr(y), size.width);
    if (y % 2 != 0) continue;  // Every other row of chroma is enough, as in NV12.
    pick_bytes<4>(pixels.ptr(y) + 1 - first_luma, u.ptr(y / 2), u.cols);
    pick_bytes<4>(pixels.ptr(y) + 3 - first_luma, v.ptr(y / 2), v.cols);
  }
  return from_yuv(luma, u, v);
}

Picture from_nv12(const PixelBuffer& buffer, cv::Size size) {
  const cv::Mat luma = plane_of(buffer, size, 1);
  const std::size_t chroma_offset = std::max<std::size_t>(buffer.stride, size.width) * size.height;
  const cv::Mat chroma = plane_of(buffer, {(size.width + 1) / 2, (size.height + 1) / 2}, 2, chroma_offset);
  std::array<cv::Mat, 2> uv;
  cv::split(chroma, uv.data());
  return from_yuv(luma.clone(), uv[0], uv[1]);
}

}  // namespace

Picture picture_from_frame(const PixelBuffer& buffer) {
  if (buffer.width < 1 || buffer.height < 1) {
    throw Error(ErrorCode::invalid_argument,
                fmt::format("the width and height must be positive, not {}x{}", buffer.width, buffer.height));
  }
  const cv::Size size = checked_size(buffer.width, buffer.height);
  switch (buffer.format) {
    case PixelFormat::grey:
      return Picture(plane_of(buffer, size, 1));
    case PixelFormat::grey16:
      return picture_from_words(copy_as(CV_16UC1, plane_of(buffer, size, 2)));
    case PixelFormat::rgb16:
      return from_rgb16(plane_of(buffer, size, 6));
    case PixelFormat::grey_float:
      return from_fractions(copy_as(CV_32FC1, plane_of(buffer, size, 4)));
    case PixelFormat::celsius:
      checked_thermal_size(size.width, size.height);
      return picture_from_readings(copy_as(CV_32FC1, plane_of(buffer, size, 4)));
    case PixelFormat::rgb:
      return picture_from_colour(plane_of(buffer, size, 3), ChannelOrder::rgb);
    case PixelFormat::bgr:
      return picture_from_colour(plane_of(buffer, size, 3), ChannelOrder::bgr);
    case PixelFormat::rgba:
      return picture_from_colour(plane_of(buffer, size, 4), ChannelOrder::rgb);
    case PixelFormat::yuyv:
      return from_packed_yuv(buffer, size, 0);
    case PixelFormat::uyvy:
      return from_packed_yuv(buffer, size, 1);
    case PixelFormat::nv12:
      return from_nv12(buffer, size);
    case PixelFormat::mjpeg:
      break;
  }
  throw Error(ErrorCode::invalid_argument, "the pixel format is unknown");
}

}  // namespace thenar
