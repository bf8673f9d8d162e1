#include "papers/region/segmentation.hpp"

#include <algorithm>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "papers/histogram.hpp"

namespace thenar::papers {

std::vector<float> smooth_histogram(const cv::Mat& levels) {
  constexpr double kSmoothing = 1.5;  // Grey levels.
  const cv::Mat1b even_rows((levels.rows + 1) / 2, levels.cols, levels.data, 2 * levels.step);
  const auto counts = histogram_of(even_rows);
  std::vector<float> heights(counts.begin(), counts.end());
  cv::GaussianBlur(heights, heights, {}, kSmoothing, kSmoothing, cv::BORDER_REPLICATE);
  cv::sqrt(heights, heights);
  return heights;
}

std::optional<int> mode_threshold(const cv::Mat& levels) {
  // Four times the noise of one bin before smoothing.
  constexpr float kLeastDepth = 2;
  const std::vector<float> heights = smooth_histogram(levels);
  std::vector<float> highest_below(heights.size());
  std::vector<float> highest_above(heights.size());
  std::partial_sum(heights.begin(), heights.end(), highest_below.begin(), std::ranges::max);
  std::partial_sum(heights.rbegin(), heights.rend(), highest_above.rbegin(), std::ranges::max);
  int bottom = 0;
  float deepest = 0;
  for (int level = 0; level < std::ssize(heights); ++level) {
    const float depth = std::min(highest_below[level], highest_above[level]) - heights[level];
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

cv::Mat repaired(const cv::Mat& binary) {
  // At half the papers' resolution this does what 3×3 does at theirs; that would join the fingers here.
  const cv::Mat element = cv::Mat::ones(2, 2, CV_8U);
  cv::Mat result;
  cv::dilate(binary, result, element, {1, 1}, 2);
  cv::erode(result, result, element, {0, 0}, 2);
  return result;
}

}  // namespace thenar::papers
