#pragma once

#include "image/picture.hpp"
#include "thenar/image.hpp"

namespace thenar {

/// From a camera's buffer in any format but MJPEG. Throws `Error` if its size, stride and length disagree.
Picture picture_from_frame(const PixelBuffer& buffer);

}  // namespace thenar
