#pragma once

#include <cstddef>
#include <span>

#include "image/orientation.hpp"
#include "image/picture.hpp"

namespace thenar {

/// A file's pixels at full size, as stored.
struct Raster {
  cv::Mat pixels;  ///< 8 or 16 bits of grey or RGB, with or without one more channel after them.
  bool has_alpha =
      false;  ///< That channel is an opacity which has yet to be applied. Otherwise it is ignored.
  Orientation orientation;
};

// Each throws one of the errors in faults.hpp, and checks the size before it takes memory for pixels.
Raster decode_bmp(std::span<const std::byte> bytes);
Raster decode_png(std::span<const std::byte> bytes);
Raster decode_pnm(std::span<const std::byte> bytes);
Raster decode_tiff(std::span<const std::byte> bytes);
Raster decode_webp(std::span<const std::byte> bytes);

/// Lays the pixels over black, turns them upright, and keeps one channel if none of them has any colour.
Picture picture_from_raster(Raster raster);

}  // namespace thenar
