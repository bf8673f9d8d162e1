#include "synth/relief.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace thenar::synth {

Camera shading_view(const Camera& camera) {
  constexpr float kCellsPerPalm = 64;  // 13 across a finger.
  const float ratio = std::min(kCellsPerPalm / camera.scale(), 1.0F);
  return camera.resized({cvRound(camera.frame().width * ratio), cvRound(camera.frame().height * ratio)});
}

cv::Mat1f softened(const cv::Mat1f& layer, float blur) {
  // Two boxes of side n have a variance of n²/6.
  const int side = 2 * cvRound((blur * std::sqrt(6.0F) - 1) / 2) + 1;
  cv::Mat1f once;
  cv::Mat1f twice;
  cv::blur(layer, once, {side, side}, {-1, -1}, cv::BORDER_REPLICATE);
  cv::blur(once, twice, {side, side}, {-1, -1}, cv::BORDER_REPLICATE);
  return twice;
}

cv::Mat1f relief_of(const cv::Mat1f& coverage, const Marks& mounds, const Camera& camera) {
  // A tight rounding that makes the rim, and a broad one that domes the palm and the forearm.
  struct Rounding {
    float reach;
    float height;
  };
  constexpr std::array<Rounding, 2> kRoundings{{{0.033F, 0.08F}, {0.11F, 0.17F}}};
  cv::Mat1f relief = paint(mounds, camera, 0.5F);
  for (const auto [reach, height] : kRoundings) {
    cv::scaleAdd(softened(coverage, reach * camera.scale()), height, relief, relief);
  }
  return relief;
}

cv::Mat1f shading_of(const cv::Mat1f& relief, cv::Point2f lamp, const Camera& camera) {
  const double sobel_to_slope = camera.scale() / 8;
  cv::Mat1f shading;
  cv::Mat1f slope_y;
  cv::Sobel(relief, shading, CV_32F, 1, 0, 3, sobel_to_slope, 0, cv::BORDER_REPLICATE);
  cv::Sobel(relief, slope_y, CV_32F, 0, 1, 3, sobel_to_slope, 0, cv::BORDER_REPLICATE);
  for (int y = 0; y < shading.rows; ++y) {
    float* row = shading[y];
    const float* downward = slope_y[y];
    for (int x = 0; x < shading.cols; ++x) {
      const cv::Point2f slope(row[x], downward[x]);
      row[x] = (1 - slope.dot(lamp)) / std::sqrt(1 + slope.dot(slope));
    }
  }
  return shading;
}

}  // namespace thenar::synth
