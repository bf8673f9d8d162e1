#pragma once

#include <cstdint>
#include <opencv2/core/types.hpp>
#include <string_view>

#include "thenar/result.hpp"

// What can be wrong with a picture, in the same words for every format. `Image` puts the file's name in
// front.
namespace thenar {

Error truncated(std::string_view format);
Error damaged(std::string_view format, std::string_view cause);
/// `kind` completes "... is not supported".
Error unsupported(std::string_view kind);

/// The size that a header states. Throws unless it is from one pixel to `kMaxImagePixels`.
cv::Size checked_size(std::int64_t width, std::int64_t height);
/// The same, up to `kMaxThermalPixels`.
cv::Size checked_thermal_size(std::int64_t width, std::int64_t height);

}  // namespace thenar
