#include "hand/geometry.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace thenar {

cv::Mat sample(const cv::Mat& pixels, const Placement& grid, cv::Size size) {
  const cv::Matx23f to_picture(grid.right.x, grid.down.x, grid.origin.x, grid.right.y, grid.down.y,
                               grid.origin.y);
  cv::Mat sampled;
  cv::warpAffine(pixels, sampled, to_picture, size, cv::INTER_LINEAR | cv::WARP_INVERSE_MAP,
                 cv::BORDER_REPLICATE);
  return sampled;
}

cv::Mat inside_of(cv::Size frame, const Placement& grid, cv::Size size) {
  cv::Mat inside(size, CV_8U);
  const Point limit = Point(frame.width, frame.height) - Point(0.5F, 0.5F);
  for (int y = 0; y < size.height; ++y) {
    const Point start = grid.at(0, y);
    const Point step = grid.right;
    uchar* row = inside.ptr(y);
    for (int x = 0; x < size.width; ++x) {
      const Point at = start + step * static_cast<float>(x);
      const float room = std::min(std::min(at.x, at.y) + 0.5F, std::min(limit.x - at.x, limit.y - at.y));
      row[x] = room >= 0 ? 255 : 0;
    }
  }
  return inside;
}

}  // namespace thenar
