#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

namespace thenar::bench {

/// Pixels across the region, in the pictures that faults are applied to.
inline constexpr int kRegionPixels = 128;

/// Something that a camera does alike to every picture.
struct Fault {
  std::string name;
  /// Changes CV_32F grey levels. Only noise depends on `seed`.
  std::function<void(cv::Mat& levels, int seed)> apply;
  bool fitted = true;  ///< Whether scores must hold under it, which they cannot for every pattern.
};

/// The first is no fault at all.
std::vector<Fault> camera_faults();

}  // namespace thenar::bench
