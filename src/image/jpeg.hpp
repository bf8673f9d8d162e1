#pragma once

#include "image/picture.hpp"
#include "image/source.hpp"

namespace thenar {

/// Decodes straight to the size of the overview, which checks all of the data, and keeps the bytes for finer
/// levels. What follows the picture, such as a phone's video clip, is not read. A radiometric file gives its
/// temperatures instead. Throws one of the errors in faults.hpp.
Picture picture_from_jpeg(const Source& file);

}  // namespace thenar
