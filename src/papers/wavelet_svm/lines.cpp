#include "papers/wavelet_svm/lines.hpp"

#include <numeric>
#include <opencv2/core.hpp>

#include "papers/histogram.hpp"

namespace thenar::papers::wavelet_svm {

cv::Mat1f line_strength(const cv::Mat1f& picture) {
  cv::Mat1f padded;
  cv::copyMakeBorder(picture, padded, 1, 1, 1, 1, cv::BORDER_REPLICATE | cv::BORDER_ISOLATED);
  cv::Mat1f strength(picture.size());
  for (int y = 0; y < picture.rows; ++y) {
    const float* above = padded[y];
    const float* level = padded[y + 1];
    const float* below = padded[y + 2];
    float* result = strength[y];
    for (int x = 0, width = picture.cols; x < width; ++x) {
      // Each operator is twice the difference along its own direction plus those along the two beside it.
      const float vertical = above[x + 1] - below[x + 1];
      const float falling = above[x] - below[x + 2];
      const float horizontal = level[x] - level[x + 2];
      const float rising = above[x + 2] - below[x];
      result[x] = std::max(
          std::max(std::abs(2 * vertical + falling + rising), std::abs(2 * horizontal + falling - rising)),
          std::max(std::abs(2 * rising + vertical - horizontal),
                   std::abs(2 * falling + vertical + horizontal)));
    }
  }
  return strength;
}

int iterative_threshold(const cv::Mat1b& levels) {
  const auto histogram = histogram_of(levels);
  const auto mean = [&](int first, int last) {
    double count = 0;
    double sum = 0;
    for (int level = first; level <= last; ++level) {
      count += histogram[level];
      sum += static_cast<double>(histogram[level]) * level;
    }
    return count > 0 ? sum / count : first - 1;
  };
  // Both means rise with the threshold, so it moves one way only and must come to rest.
  for (int threshold = cvFloor(mean(0, 255));;) {
    const int next = cvFloor((mean(0, threshold) + mean(threshold + 1, 255)) / 2);
    if (next == threshold) return threshold;
    threshold = next;
  }
}

cv::Mat1f block_counts(const cv::Mat1b& lines, int block) {
  cv::Mat1f counts(lines.size() / block);
  for (int y = 0; y < counts.rows; ++y) {
    cv::Mat1i columns;
    cv::reduce(lines.rowRange(y * block, (y + 1) * block), columns, 0, cv::REDUCE_SUM, CV_32S);
    for (int x = 0; x < counts.cols; ++x)
      counts(y, x) = static_cast<float>(std::reduce(&columns(x * block), &columns(x * block) + block)) / 255;
  }
  return counts;
}

}  // namespace thenar::papers::wavelet_svm
