#pragma once

#include <opencv2/core/mat.hpp>

namespace thenar {

/// Exchanges the two bytes of every word.
void swap_bytes(cv::Mat1w& words);

/// Does so only if that makes the picture far smoother. In the wrong order, noise lands in the high byte.
void mend_byte_order(cv::Mat1w& words);

}  // namespace thenar
