#include "image/picture.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace thenar {
namespace {

constexpr int kLeastOverviewSide = 320;

cv::Mat luma_of(const cv::Mat& pixels) {
  if (pixels.channels() == 1) return pixels.clone();
  cv::Mat luma;
  cv::cvtColor(pixels, luma, cv::COLOR_RGB2GRAY);
  return luma;
}

}  // namespace

Picture::Picture(const cv::Mat& pixels) : size_(pixels.size()), full_luma_(luma_of(pixels)) {
  int reduction = 1;
  while (std::max(size_.width, size_.height) / (2 * reduction) >= kLeastOverviewSide &&
         std::min(size_.width, size_.height) >= 2 * reduction) {
    reduction *= 2;
  }
  const cv::Size reduced = size_ / reduction;
  cv::resize(pixels(cv::Rect({}, reduced * reduction)), overview_.pixels, reduced, 0, 0, cv::INTER_AREA);
  overview_.reduction = reduction;
}

Level Picture::luma(int max_reduction) const {
  if (overview_.reduction <= max_reduction) return {luma_of(overview_.pixels), overview_.reduction};
  return {full_luma_, 1};
}

}  // namespace thenar
