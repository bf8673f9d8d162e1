#include "hand/texture.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <vector>

namespace thenar {
namespace {

// A median, so that one hard edge does not pass for texture.
float median_size(const cv::Mat& values, const cv::Mat& known) {
  return median_in_core(cv::abs(values), known);
}

}  // namespace

float median_in_core(const cv::Mat& values, const cv::Mat& known) {
  // Not a divisor of 8, or it would see one place in every block of a JPEG.
  constexpr int kStep = 3;
  std::vector<float> sample;
  sample.reserve(kRegionCore.area() / (kStep * kStep - 1));
  for (int y = kRegionCore.y + 1; y < kRegionCore.br().y; y += kStep) {
    for (int x = kRegionCore.x + 1; x < kRegionCore.br().x; x += kStep) {
      if (known.at<uchar>(y, x) != 0) sample.push_back(values.at<float>(y, x));
    }
  }
  if (sample.empty()) return 0;
  const auto middle = sample.begin() + std::ssize(sample) / 2;
  std::ranges::nth_element(sample, middle);
  return *middle;
}

cv::Mat smoothed(const cv::Mat& levels, double sigma) {
  const int side = 2 * cvCeil(2.2 * sigma) + 1;
  cv::Mat soft;
  cv::GaussianBlur(levels, soft, {side, side}, sigma, sigma, cv::BORDER_REPLICATE);
  return soft;
}

Texture measure_texture(const Cutout& cutout, Trait trait) {
  const double line_sigma = trait == Trait::palm ? 0.9 : 1.3;
  const cv::Mat soft = smoothed(cutout.levels, 1);
  // Taking the blur away twice leaves almost nothing of the coarse shading.
  const cv::Mat detail = soft - smoothed(soft, line_sigma);
  const cv::Mat coarse = soft - smoothed(cutout.levels, 2.5);
  cv::Mat shading;
  cv::blur(coarse, shading, {13, 13});
  return {median_size(cutout.levels - soft, cutout.known),
          median_size(detail - smoothed(detail, line_sigma), cutout.known),
          median_size(coarse - shading, cutout.known)};
}

}  // namespace thenar
