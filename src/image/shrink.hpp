#pragma once

#include <algorithm>
#include <opencv2/core/mat.hpp>

namespace thenar {

/// The power of two by which the overview of a picture of this size is reduced.
int overview_reduction(cv::Size size);

/// The size of a level: squares that an edge cuts short are left out.
inline cv::Size reduced_size(cv::Size size, int reduction) {
  return {size.width / reduction, size.height / reduction};
}

/// Calls `work` with ranges of rows that cover a result of this size. OpenCV wakes other threads for a
/// result of 98,304 pixels or more, which takes longer than the work unless there are millions.
template <typename Work>
void in_strips(cv::Size size, const Work& work) {
  constexpr int kPixelsForOneThread = 1 << 16;
  constexpr int kPixelsWorthSharing = 1 << 21;
  const int step =
      size.area() >= kPixelsWorthSharing ? size.height : kPixelsForOneThread / std::max(size.width, 1) + 1;
  for (int top = 0; top < size.height; top += step) work(cv::Range(top, std::min(top + step, size.height)));
}

/// The means of squares whose side is `reduction`, a power of two. With 1, `pixels` itself.
cv::Mat shrink(cv::Mat pixels, int reduction);

}  // namespace thenar
