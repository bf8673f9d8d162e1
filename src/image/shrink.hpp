#pragma once

#include <opencv2/core/mat.hpp>

namespace thenar {

/// The power of two by which the overview of a picture of this size is reduced.
int overview_reduction(cv::Size size);

/// The size of a level: squares that an edge cuts short are left out.
inline cv::Size reduced_size(cv::Size size, int reduction) {
  return {size.width / reduction, size.height / reduction};
}

/// The means of squares whose side is `reduction`, a power of two. With 1, `pixels` itself.
cv::Mat shrink(cv::Mat pixels, int reduction);

}  // namespace thenar
