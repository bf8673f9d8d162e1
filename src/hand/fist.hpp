#pragma once

#include "hand/pose.hpp"

namespace thenar {

/// Finds the row of knuckles on the back of a fist and places the body behind it.
std::optional<HandPose> fit_fist(const Silhouette& silhouette, const cv::Mat& grey);

}  // namespace thenar
