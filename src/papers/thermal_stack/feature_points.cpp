#include "papers/thermal_stack/feature_points.hpp"

#include <array>
#include <numbers>
#include <opencv2/imgproc.hpp>
#include <span>

namespace thenar::papers::thermal_stack {

cv::Mat1b region_maxima(const cv::Mat1b& grey, int window) {
  // The highest pixel of a window is above its mean unless it is also the lowest.
  const cv::Mat element = cv::Mat::ones(window, window, CV_8U);
  cv::Mat highest;
  cv::Mat lowest;
  cv::dilate(grey, highest, element);
  cv::erode(grey, lowest, element);
  return (grey == highest) & (grey > lowest);
}

cv::Mat1b saturated(const cv::Mat1b& grey, double share) {
  std::array<int, 256> histogram{};
  for (int y = 0; y < grey.rows; ++y) {
    for (const uchar level : std::span(grey[y], grey.cols)) ++histogram[level];
  }
  int ceiling = 255;
  for (double left = share * static_cast<double>(grey.total()); (left -= histogram[ceiling]) > 0;) --ceiling;
  return cv::min(grey, ceiling);
}

std::vector<FeaturePoint> measure_points(const cv::Mat1f& grey, const cv::Mat1b& points) {
  constexpr float kHalfTurn = std::numbers::pi_v<float>;
  cv::Mat1f padded;
  cv::copyMakeBorder(grey, padded, 1, 1, 1, 1, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
  std::vector<FeaturePoint> measured;
  measured.reserve(cv::countNonZero(points));
  std::vector<float> across(grey.cols);
  std::vector<float> down(grey.cols);
  std::vector<float> gradients;
  std::vector<float> angles;
  for (int y = 0; y < grey.rows; ++y) {
    for (int x = 0; x < grey.cols; ++x) {
      across[x] = (padded(y + 1, x + 2) - padded(y + 1, x)) / 2;
      down[x] = (padded(y + 2, x + 1) - padded(y, x + 1)) / 2;
    }
    cv::cartToPolar(across, down, gradients, angles);
    for (int x = 0; x < grey.cols; ++x) {
      if (points(y, x) == 0) continue;
      const float direction = angles[x] - kHalfTurn * static_cast<float>(cvRound(angles[x] / kHalfTurn));
      measured.push_back({x, y, grey(y, x), gradients[x], direction});
    }
  }
  return measured;
}

}  // namespace thenar::papers::thermal_stack
