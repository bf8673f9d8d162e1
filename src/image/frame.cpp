#include "image/frame.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "image/colour.hpp"
#include "image/faults.hpp"
#include "image/shrink.hpp"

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
Picture from_grey16(const cv::Mat& byte_pairs) {
  const cv::Mat grey(byte_pairs.size(), CV_16UC1);
  byte_pairs.copyTo(cv::Mat(grey.size(), CV_8UC2, grey.data));
  return Picture::adopt_grey(grey);
}

struct Chroma {
  cv::Mat samples;
  cv::Size span;  // The pixels that one sample covers.
  int u_channel;
  int v_channel;
};

// Keeps `luma` as it is, and works out colour for the overview alone.
Picture from_yuv(const cv::Mat& luma, const Chroma& chroma) {
  const int reduction = overview_reduction(luma.size());
  const cv::Mat y = shrink(luma, reduction);

  const int chroma_reduction = std::max(reduction / 2, 1);
  const double scale = static_cast<double>(chroma_reduction) / reduction;
  cv::Mat uv;
  cv::resize(shrink(chroma.samples, chroma_reduction), uv, {}, scale * chroma.span.width,
             scale * chroma.span.height);

  cv::Mat yuv(y.size(), CV_8UC3);
  const std::array sources = {y, uv(cv::Rect({}, y.size()))};
  const std::array routes = {0, 0, 1 + chroma.u_channel, 1, 1 + chroma.v_channel, 2};
  cv::mixChannels(sources.data(), sources.size(), &yuv, 1, routes.data(), routes.size() / 2);

  // ITU-R BT.601 with luma from 16 to 235, which is what USB cameras send.
  const cv::Matx33f gains(1.164F, 0, 1.596F, 1.164F, -0.392F, -0.813F, 1.164F, 2.017F, 0);
  const cv::Matx34f remove_offsets(1, 0, 0, -16, 0, 1, 0, -128, 0, 0, 1, -128);
  cv::Mat rgb;
  cv::transform(yuv, rgb, gains * remove_offsets);
  return {luma, rgb, y};
}

// Two pixels share four bytes, and luma is every other byte from `first_luma`.
Picture from_packed_yuv(const PixelBuffer& buffer, cv::Size size, int first_luma) {
  if (size.width % 2 != 0) {
    throw Error(ErrorCode::invalid_argument,
                fmt::format("YUYV and UYVY need an even width, not {}", size.width));
  }
  const cv::Mat pixels = plane_of(buffer, size, 2);
  cv::Mat luma;
  cv::extractChannel(pixels, luma, first_luma);
  return from_yuv(luma, {pixels.reshape(4), {2, 1}, 1 - first_luma, 3 - first_luma});
}

Picture from_nv12(const PixelBuffer& buffer, cv::Size size) {
  const cv::Mat luma = plane_of(buffer, size, 1);
  const std::size_t chroma_offset = std::max<std::size_t>(buffer.stride, size.width) * size.height;
  const cv::Mat chroma = plane_of(buffer, {(size.width + 1) / 2, (size.height + 1) / 2}, 2, chroma_offset);
  return from_yuv(luma.clone(), {chroma, {2, 2}, 0, 1});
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
      return from_grey16(plane_of(buffer, size, 2));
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
