#include "image/picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/heap.hpp"
#include "image/colour.hpp"
#include "image/false_colour.hpp"
#include "image/shrink.hpp"
#include "image/temperatures.hpp"
#include "thenar/result.hpp"

namespace thenar {
namespace {

Picture copy_of(const cv::Mat& pixels) {
  if (pixels.channels() != 1) return picture_from_colour(pixels, ChannelOrder::rgb);
  return pixels.depth() == CV_16U ? picture_from_words(pixels.clone()) : Picture::adopt_grey(pixels.clone());
}

}  // namespace

Picture::Picture(const cv::Mat& pixels) : Picture(copy_of(pixels)) {}

Picture::Picture(cv::Size size, cv::Mat overview, cv::Mat overview_luma, FinerLuma finer_luma)
    : size_(size),
      overview_{std::move(overview), overview_reduction(size)},
      overview_luma_(std::move(overview_luma)),
      finer_luma_(std::move(finer_luma)) {
  // A thinner one's overview could be longer than the 32,766 pixels that OpenCV can warp.
  constexpr std::int64_t kMostBreadthsLong = 10'000;
  if (const auto [breadth, length] = std::minmax(size.width, size.height);
      length > kMostBreadthsLong * breadth) {
    throw Error(ErrorCode::invalid_image,
                fmt::format("the picture is {}x{}, too thin to show a hand", size.width, size.height));
  }
  keep_freed_memory();
}

Picture::Picture(const cv::Mat& full_luma, cv::Mat overview, cv::Mat overview_luma)
    : Picture(full_luma.size(), std::move(overview), std::move(overview_luma),
              [full_luma](int) { return Level{full_luma, 1}; }) {}

Picture Picture::adopt_grey(const cv::Mat& pixels) {
  const cv::Mat overview = shrink(pixels, overview_reduction(pixels.size()));
  return {pixels, overview, overview};
}

Picture Picture::adopt_temperatures(cv::Mat celsius, const cv::Mat& centikelvin) {
  Picture picture = adopt_grey(centikelvin);
  picture.temperatures_ = std::move(celsius);
  return picture;
}

bool Picture::is_false_colour() const {
  return overview_.pixels.channels() == 3 && looks_like_false_colour(overview_.pixels);
}

Level Picture::luma(int max_reduction) const {
  max_reduction = std::max(max_reduction, 1);
  if (overview_.reduction <= max_reduction) return {overview_luma_, overview_.reduction};
  return finer_luma_(max_reduction);
}

}  // namespace thenar
