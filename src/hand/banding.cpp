#include "hand/banding.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <vector>

namespace thenar {
namespace {

void even_out_columns(cv::Mat& levels) {
  if (levels.cols < 2) return;
  const cv::Mat steps = levels.colRange(1, levels.cols) - levels.colRange(0, levels.cols - 1);
  // Limited, so that a crease or the edge of the hand counts for little in its column.
  const double mean_step = cv::norm(steps, cv::NORM_L1) / steps.total();
  const double most = 3 * mean_step;
  cv::Mat_<float> usual_steps;
  cv::reduce(cv::min(cv::max(steps, -most), most), usual_steps, 0, cv::REDUCE_AVG);
  // Pixels. Wider bands are too coarse for the engine to see, and are left with the shading.
  constexpr int kWidestBand = 11;
  cv::Mat_<float> shading;
  cv::blur(usual_steps, shading, {kWidestBand, 1});

  // The share of the steps that whole columns take together. Skin alone gives up to the first figure, by
  // chance, and removing that would only blur its lines.
  constexpr double kByChance = 0.25;
  constexpr double kBanded = 0.35;
  const double share = cv::norm(usual_steps, shading, cv::NORM_L1) / (steps.cols * mean_step + 1e-3);
  if (share <= kByChance) return;
  const float trust = std::min((share - kByChance) / (kBanded - kByChance), 1.0);

  std::vector<float> bands(levels.cols);
  for (int x = 1; x < levels.cols; ++x)
    bands[x] = bands[x - 1] + trust * (usual_steps(x - 1) - shading(x - 1));
  for (int y = 0; y < levels.rows; ++y) {
    auto* row = levels.ptr<float>(y);
    for (int x = 0; x < levels.cols; ++x) row[x] -= bands[x];
  }
}

}  // namespace

void remove_banding(cv::Mat& levels) {
  for (int axis = 0; axis < 2; ++axis) {
    even_out_columns(levels);
    levels = levels.t();
  }
}

}  // namespace thenar
