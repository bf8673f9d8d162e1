#pragma once

#include <opencv2/core/mat.hpp>

#include "synth/marks.hpp"

namespace thenar::synth {

/// The same view on a grid just fine enough for shading, so that its cost does not grow with the picture.
Camera shading_view(const Camera& camera);

/// `layer` blurred with a deviation of about `blur` pixels, at a cost that does not depend on it.
cv::Mat1f softened(const cv::Mat1f& layer, float blur);

/// The height of the skin, in palm widths: a slab that rounds off at its edges, with `mounds` on it.
cv::Mat1f relief_of(const cv::Mat1f& coverage, const Marks& mounds, const Camera& camera);

/// How much light matt skin of that height returns: 1 where it faces the camera. `lamp` is the offset of the
/// light from the lens, along the picture's axes, as a share of its distance.
cv::Mat1f shading_of(const cv::Mat1f& relief, cv::Point2f lamp, const Camera& camera);

}  // namespace thenar::synth
