#pragma once

#include <cstddef>
#include <optional>
#include <span>

#include "image/picture.hpp"

namespace thenar {

/// The temperatures in a FLIR camera's JPEG, given the content of each of its APP1 segments. Nothing if the
/// file was saved without raw data. Throws `Error` if that data is incomplete or damaged.
std::optional<Picture> picture_from_flir(std::span<const std::span<const std::byte>> segments);

}  // namespace thenar
