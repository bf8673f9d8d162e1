#include "image/shrink.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace thenar {

int overview_reduction(cv::Size size) {
  // Pixels. The width of a thermal camera's frame, at which the gaps between fingers still show.
  constexpr int kLeastOverviewSide = 320;
  const auto [shorter, longer] = std::minmax(size.width, size.height);
  int reduction = 1;
  while (longer / (2 * reduction) >= kLeastOverviewSide && shorter >= 2 * reduction) reduction *= 2;
  return reduction;
}

cv::Mat shrink(cv::Mat pixels, int reduction) {
  // OpenCV has vector code for halving alone, so several halvings are faster than one larger step.
  for (; reduction > 1; reduction /= 2) {
    const cv::Size half = reduced_size(pixels.size(), 2);
    const cv::Mat halved(half, pixels.type());
    in_strips(half, [&](cv::Range rows) {
      const cv::Mat strip = halved.rowRange(rows);
      cv::resize(pixels({2 * rows.start, 2 * rows.end}, {0, 2 * half.width}), strip, strip.size(), 0, 0,
                 cv::INTER_AREA);
    });
    pixels = halved;
  }
  return pixels;
}

}  // namespace thenar
