#pragma once

#include <opencv2/core/mat.hpp>

#include "synth/camera.hpp"

namespace thenar::synth {

/// The share of each pixel that lies inside `outline`, blurred with a deviation of `blur` pixels.
cv::Mat1f coverage_of(const Path& outline, const Camera& camera, float blur);

}  // namespace thenar::synth
