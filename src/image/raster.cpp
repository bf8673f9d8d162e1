#include "image/raster.hpp"

#include <cstdint>
#include <limits>
#include <opencv2/core.hpp>
#include <utility>

#include "image/colour.hpp"

namespace thenar {
namespace {

template <typename Sample>
std::span<Sample> samples_of(cv::Mat& pixels, int y) {
  return {pixels.ptr<Sample>(y), static_cast<std::size_t>(pixels.cols) * pixels.channels()};
}

template <typename Sample, typename Test>
bool every_pixel(cv::Mat& pixels, const Test& test) {
  const int channels = pixels.channels();
  for (int y = 0; y < pixels.rows; ++y) {
    const auto row = samples_of<Sample>(pixels, y);
    for (std::size_t i = 0; i < row.size(); i += channels) {
      if (!test(&row[i])) return false;
    }
  }
  return true;
}

// A hand that was cut out then lies on a plain background, whatever the file hides behind it.
template <typename Sample>
void lay_over_black(cv::Mat& pixels) {
  constexpr std::uint32_t kOpaque = std::numeric_limits<Sample>::max();
  const int alpha = pixels.channels() - 1;
  // Frame grabbers leave alpha at zero throughout, and do not mean the picture to be invisible.
  if (every_pixel<Sample>(pixels, [alpha](const Sample* pixel) { return pixel[alpha] == 0; })) return;
  for (int y = 0; y < pixels.rows; ++y) {
    const auto row = samples_of<Sample>(pixels, y);
    for (std::size_t i = 0; i < row.size(); i += alpha + 1) {
      const std::uint32_t opacity = row[i + alpha];
      if (opacity == kOpaque) continue;
      for (Sample& sample : row.subspan(i, alpha)) sample = (sample * opacity + kOpaque / 2) / kOpaque;
    }
  }
}

template <typename Sample>
void flatten(Raster& raster) {
  cv::Mat& pixels = raster.pixels;
  if (raster.has_alpha) lay_over_black<Sample>(pixels);
  const auto is_grey = [](const Sample* pixel) { return pixel[0] == pixel[1] && pixel[0] == pixel[2]; };
  if (pixels.channels() == 2 || (pixels.channels() > 2 && every_pixel<Sample>(pixels, is_grey))) {
    cv::Mat grey;
    cv::extractChannel(pixels, grey, 0);
    pixels = grey;
  }
}

}  // namespace

Picture picture_from_raster(Raster raster) {
  const bool is_deep = raster.pixels.depth() == CV_16U;
  is_deep ? flatten<std::uint16_t>(raster) : flatten<std::uint8_t>(raster);
  const bool is_grey = raster.pixels.channels() == 1;
  if (is_deep && !is_grey) raster.pixels.convertTo(raster.pixels, CV_8U, 255.0 / 65535);
  const cv::Mat shown = upright(std::move(raster.pixels), raster.orientation);
  return is_grey ? Picture::adopt_grey(shown) : picture_from_colour(shown, ChannelOrder::rgb);
}

}  // namespace thenar
