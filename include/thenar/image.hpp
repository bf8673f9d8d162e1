#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "thenar/export.hpp"

namespace thenar {

class Picture;

/// Larger pictures are refused from their header, before memory is taken for them.
inline constexpr std::int64_t kMaxImagePixels = 100'000'000;
/// The largest picture as uncompressed 16-bit RGBA takes 800 MB.
inline constexpr std::size_t kMaxImageFileBytes = std::size_t{1} << 30;
/// The same for temperatures. The largest thermal sensors have 1.3 million pixels, and four times as many
/// with super-resolution.
inline constexpr std::size_t kMaxThermalPixels = 6'000'000;
inline constexpr std::size_t kMaxTemperatureTableBytes = std::size_t{64} << 20;

enum class PixelFormat {
  grey,
  grey16,  ///< In the processor's byte order; any range of values, or a thermal sensor's centikelvin.
  rgb,
  bgr,
  rgba,
  yuyv,
  uyvy,
  nv12,   ///< The chroma rows follow the last luma row, at the same stride.
  mjpeg,  ///< One JPEG frame, with or without Huffman tables. Width, height and stride are not used.
  // These too are in the processor's byte order.
  rgb16,
  grey_float,  ///< 32-bit floats from 0, black, to 1, white. Any other value is an error.
  celsius,     ///< 32-bit floats in °C. Pixels with no reading, such as NaN, are filled in.
};

/// A frame as a camera delivers it.
struct PixelBuffer {
  std::span<const std::byte> bytes;
  PixelFormat format = PixelFormat::grey;
  int width = 0;
  int height = 0;
  std::size_t stride = 0;  ///< Bytes from one row to the next; 0 when rows are not padded.
};

/// A picture, the way up that a viewer shows it. Immutable, cheap to copy, and safe to share between threads.
/// It keeps no reference to the memory that it was made from. Each way of making one throws `Error` on
/// input that is missing, empty, truncated, not a picture or too large.
class THENAR_API Image {
 public:
  /// Reads a JPEG (FLIR's radiometric kind too), PNG, TIFF, BMP, PNM or WebP file, a table of temperatures or
  /// a bare Lepton frame. The content decides the format, not the name.
  static Image read(const std::filesystem::path& file);
  /// The same from a file's bytes. Messages call it `name`.
  static Image decode(std::span<const std::byte> bytes, std::string_view name = "image");
  static Image from_pixels(const PixelBuffer& buffer);

  int width() const;
  int height() const;

  /// For the library's own use.
  explicit Image(std::shared_ptr<const Picture> picture) : picture_(std::move(picture)) {}
  const Picture& picture() const { return *picture_; }

 private:
  std::shared_ptr<const Picture> picture_;
};

}  // namespace thenar
