#include "image/false_colour.hpp"

#include <algorithm>

namespace thenar {

bool looks_like_false_colour(const cv::Mat& rgb) {
  // Palettes are more vivid than nearly anything that a camera sees.
  constexpr int kVividChroma = 150;
  const auto vivid = std::count_if(rgb.begin<cv::Vec3b>(), rgb.end<cv::Vec3b>(), [](const cv::Vec3b& pixel) {
    const auto [least, most] = std::minmax({pixel[0], pixel[1], pixel[2]});
    return most - least >= kVividChroma;
  });
  return 4 * vivid > rgb.rows * rgb.cols;
}

}  // namespace thenar
