#pragma once

#include <cstddef>
#include <vector>

#include "image/picture.hpp"

namespace thenar {

/// Decodes straight to the size of the overview, which checks all of the data, and keeps the bytes for finer
/// levels. A radiometric file gives its temperatures instead. Throws one of the errors in faults.hpp.
Picture picture_from_jpeg(std::vector<std::byte> bytes);

}  // namespace thenar
