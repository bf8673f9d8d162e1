#pragma once

#include "papers/region/silhouette.hpp"

namespace thenar::papers {

/// The default engine's square on a fist, settled against the knuckles and sides of its silhouette. That
/// engine searches for the alignment when it compares; the papers' methods do not, and need a steadier
/// square. Gives `body` itself if the silhouette disagrees with it.
Square settle_on_fist(const Square& body, const Silhouette& silhouette, const cv::Mat& grey);

}  // namespace thenar::papers
