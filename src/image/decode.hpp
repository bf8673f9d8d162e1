#pragma once

#include <string_view>

#include "image/source.hpp"
#include "thenar/image.hpp"

namespace thenar {

/// What `Image::read` and `Image::decode` do, for a caller that has looked at the file's first bytes.
Image decode_image(const Source& file, std::string_view name);

}  // namespace thenar
