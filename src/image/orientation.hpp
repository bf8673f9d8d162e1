#pragma once

#include <cstddef>
#include <opencv2/core/mat.hpp>
#include <span>

namespace thenar {

/// What a viewer does to the stored pixels, in this order.
struct Orientation {
  bool reverse_columns = false;
  bool reverse_rows = false;
  bool transpose = false;
};

/// From the value of the tag that TIFF and EXIF share. Anything but 2 to 8 changes nothing.
Orientation orientation_from_tag(unsigned tag);

/// From an EXIF block, with or without its "Exif" prefix. As in viewers, a damaged block changes nothing.
Orientation orientation_from_exif(std::span<const std::byte> exif);

/// The pixels as a viewer shows them. May overwrite `stored`.
cv::Mat upright(cv::Mat stored, Orientation orientation);

}  // namespace thenar
