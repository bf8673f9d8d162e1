#include "papers/region/segmentation.hpp"

#include <algorithm>
#include <numeric>
#include <opencv2/imgproc.hpp>
#include <optional>
#include <span>

namespace thenar::papers {
namespace {

std::optional<int> deepest_valley(std::span<const float> heights, int first, int last) {
  // Four times the noise of one bin before smoothing.
  constexpr float kLeastDepth = 2;
  const auto highest = [&](int from, int to) {
    return std::ranges::max(heights.subspan(from, to - from + 1));
  };
  int bottom = 0;
  float deepest = 0;
  for (int level = first; level <= last; ++level) {
    const float depth = std::min(highest(first, level), highest(level, last)) - heights[level];
    if (depth > deepest) std::tie(bottom, deepest) = std::pair(level, depth);
  }
  if (deepest < kLeastDepth) return std::nullopt;
  // The lowest bin of a wide, flat valley is a matter of chance; its middle is not.
  constexpr float kFloorShare = 0.15F;
  const float floor = heights[bottom] + kFloorShare * deepest;
  int left = bottom;
  int right = bottom;
  while (heights[left - 1] <= floor) --left;
  while (heights[right + 1] <= floor) ++right;
  return (left + right) / 2;
}

}  // namespace

std::vector<float> smooth_histogram(const cv::Mat& levels) {
  constexpr double kSmoothing = 1.5;  // Grey levels.
  std::vector<float> heights(256);
  for (int y = 0; y < levels.rows; y += 2) {
    for (const uchar level : std::span(levels.ptr(y), levels.cols)) ++heights[level];
  }
  cv::GaussianBlur(heights, heights, {}, kSmoothing, kSmoothing, cv::BORDER_REPLICATE);
  cv::sqrt(heights, heights);
  return heights;
}

std::vector<int> mode_thresholds(const cv::Mat& levels) {
  const std::vector<float> heights = smooth_histogram(levels);
  const auto main = deepest_valley(heights, 0, 255);
  if (!main) return {};
  std::vector<int> thresholds = {*main};
  for (const auto other : {deepest_valley(heights, 0, *main), deepest_valley(heights, *main, 255)}) {
    if (other) thresholds.push_back(*other);
  }
  return thresholds;
}

std::vector<int> share_thresholds(const cv::Mat& levels) {
  const std::vector<float> heights = smooth_histogram(levels);
  const float total = std::inner_product(heights.begin(), heights.end(), heights.begin(), 0.0F);
  std::vector<int> thresholds;
  float above = 0;
  int level = 255;
  for (const float share : {0.12F, 0.15F, 0.18F, 0.21F, 0.24F, 0.28F, 0.33F}) {
    for (; level > 0 && above < share * total; --level) above += heights[level] * heights[level];
    if (thresholds.empty() || thresholds.back() != level) thresholds.push_back(level);
  }
  return thresholds;
}

cv::Mat repaired(const cv::Mat& binary) {
  // At half the papers' resolution this does what 3×3 does at theirs; that would join the fingers here.
  const cv::Mat element = cv::Mat::ones(2, 2, CV_8U);
  cv::Mat result;
  cv::dilate(binary, result, element, {1, 1}, 2);
  cv::erode(result, result, element, {0, 0}, 2);
  return result;
}

}  // namespace thenar::papers
