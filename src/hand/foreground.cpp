#include "hand/foreground.hpp"

#include <array>
#include <opencv2/imgproc.hpp>
#include <optional>

namespace thenar {
namespace {

// Grey levels between the means of hand and background. Below this a threshold splits noise.
constexpr double kLeastSeparation = 6;

struct Split {
  double threshold = 0;
  double low_mean = 0;
  double high_mean = 0;
};

// Otsu's method on every third row and column. OpenCV's reads every pixel and does not give the means.
std::optional<Split> split_levels(const cv::Mat& levels) {
  std::array<double, 256> counts{};
  for (int y = 0; y < levels.rows; y += 3) {
    for (int x = 0; x < levels.cols; x += 3) ++counts[levels.at<uchar>(y, x)];
  }
  double count = 0;
  double sum = 0;
  for (int level = 0; level < 256; ++level) {
    count += counts[level];
    sum += counts[level] * level;
  }
  Split best;
  double best_variance = 0;
  double low_count = 0;
  double low_sum = 0;
  for (int level = 0; level < 255; ++level) {
    low_count += counts[level];
    low_sum += counts[level] * level;
    if (low_count == 0 || low_count == count) continue;
    const double low = low_sum / low_count;
    const double high = (sum - low_sum) / (count - low_count);
    const double variance = low_count * (count - low_count) * (high - low) * (high - low);
    if (variance > best_variance)
      std::tie(best, best_variance) = std::pair(Split{(low + high) / 2, low, high}, variance);
  }
  if (best.high_mean - best.low_mean < kLeastSeparation) return std::nullopt;
  return best;
}

}  // namespace

Scene::Scene(const cv::Mat& overview) {
  if (overview.depth() != CV_8U) {
    cv::normalize(overview, grey, 0, 255, cv::NORM_MINMAX, CV_8U);
  } else if (overview.channels() == 1) {
    grey = overview;
  } else {
    cv::cvtColor(overview, grey, cv::COLOR_RGB2GRAY);
    std::array<cv::Mat, 3> rgb;
    cv::split(overview, rgb.data());
    redness = rgb[0] - rgb[1];
  }
}

cv::Mat find_foreground(const Scene& scene, Cue cue, double leniency) {
  const cv::Mat source = cue == Cue::redness      ? scene.redness
                         : cue == Cue::brightness ? scene.grey
                                                  : ~scene.grey;
  if (source.empty()) return {};
  cv::Mat levels;
  cv::GaussianBlur(source, levels, {3, 3}, 0);
  const auto split = split_levels(levels);
  if (!split) return {};
  return levels > split->threshold - leniency * (split->threshold - split->low_mean);
}

}  // namespace thenar
