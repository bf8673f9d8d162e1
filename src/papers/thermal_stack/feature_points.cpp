#include "papers/thermal_stack/feature_points.hpp"

#include <algorithm>
#include <numbers>
#include <opencv2/core/hal/hal.hpp>
#include <opencv2/imgproc.hpp>

#include "papers/histogram.hpp"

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
  const auto histogram = histogram_of(grey);
  int ceiling = 255;
  for (double left = share * static_cast<double>(grey.total()); (left -= histogram[ceiling]) > 0;) --ceiling;
  return cv::min(grey, ceiling);
}

std::vector<FeaturePoint> measure_points(const cv::Mat1f& grey, const cv::Mat1b& points) {
  constexpr float kHalfTurn = std::numbers::pi_v<float>;
  const int width = grey.cols;
  std::vector<FeaturePoint> measured(cv::countNonZero(points));
  auto next = measured.begin();
  cv::Mat1f rows(4, width);
  float* across = rows[0];
  float* down = rows[1];
  float* gradients = rows[2];
  float* angles = rows[3];
  for (int y = 0; y < grey.rows; ++y) {
    const float* above = grey[std::max(y - 1, 0)];
    const float* level = grey[y];
    const float* below = grey[std::min(y + 1, grey.rows - 1)];
    for (int x = 1; x + 1 < width; ++x) across[x] = (level[x + 1] - level[x - 1]) / 2;
    across[0] = (level[1] - level[0]) / 2;
    across[width - 1] = (level[width - 1] - level[width - 2]) / 2;
    for (int x = 0; x < width; ++x) down[x] = (below[x] - above[x]) / 2;
    cv::hal::magnitude32f(across, down, gradients, width);
    cv::hal::fastAtan32f(down, across, angles, width, false);
    const uchar* is_point = points[y];
    for (int x = 0; x < width; ++x) {
      if (is_point[x] == 0) continue;
      const float direction = angles[x] - kHalfTurn * static_cast<float>(cvRound(angles[x] / kHalfTurn));
      *next++ = {x, y, level[x], gradients[x], direction};
    }
  }
  return measured;
}

}  // namespace thenar::papers::thermal_stack
