#include "hand/texture.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <vector>

namespace thenar {
namespace {

float median(std::vector<float>& values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

// Medians, so that neither one hard edge nor the steady curve of a vignette passes for texture.
float median_deviation(std::vector<float> values) {
  const float centre = median(values);
  for (float& value : values) value = std::abs(value - centre);
  return median(values);
}

}  // namespace

Texture measure_texture(const Cutout& cutout) {
  constexpr int kReach = 5;
  cv::Mat_<float> soft;
  cv::Mat_<float> softer;
  cv::GaussianBlur(cutout.levels, soft, {5, 5}, 1);
  cv::GaussianBlur(cutout.levels, softer, {2 * kReach + 1, 2 * kReach + 1}, 2.5);
  cv::Mat clear_of_edges;
  cv::erode(cutout.known, clear_of_edges, cv::Mat(), {-1, -1}, kReach);

  std::vector<float> fine;
  std::vector<float> coarse;
  for (int y = Region::kMargin; y < Region::kMargin + Region::kCoreSide; y += 3) {
    for (int x = Region::kMargin; x < Region::kMargin + Region::kCoreSide; x += 3) {
      if (clear_of_edges.at<uchar>(y, x) == 0) continue;
      fine.push_back(cutout.levels.at<float>(y, x) - soft(y, x));
      coarse.push_back(soft(y, x) - softer(y, x));
    }
  }
  if (fine.empty()) return {};
  return {median_deviation(std::move(fine)), median_deviation(std::move(coarse))};
}

}  // namespace thenar
