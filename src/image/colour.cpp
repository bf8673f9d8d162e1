#include "image/colour.hpp"

#include <opencv2/imgproc.hpp>

#include "image/shrink.hpp"

namespace thenar {

Picture picture_from_colour(const cv::Mat& pixels, ChannelOrder order) {
  cv::Mat luma, overview;
  cv::cvtColor(pixels, luma, order == ChannelOrder::rgb ? cv::COLOR_RGB2GRAY : cv::COLOR_BGR2GRAY);
  cv::cvtColor(shrink(pixels, overview_reduction(pixels.size())), overview,
               order == ChannelOrder::rgb ? cv::COLOR_RGBA2RGB : cv::COLOR_BGRA2RGB);
  return {luma, overview, luma_of(overview)};
}

cv::Mat luma_of(const cv::Mat& pixels) {
  if (pixels.channels() == 1) return pixels;
  cv::Mat luma;
  cv::cvtColor(pixels, luma, cv::COLOR_RGB2GRAY);
  return luma;
}

}  // namespace thenar
