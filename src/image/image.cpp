#include "thenar/image.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>
#include <vector>

#include "base/file.hpp"
#include "image/byte_view.hpp"
#include "image/faults.hpp"
#include "image/frame.hpp"
#include "image/jpeg.hpp"
#include "image/raster.hpp"

namespace thenar {
namespace {

using namespace std::string_view_literals;

bool has_at(std::span<const std::byte> bytes, std::size_t offset, std::string_view signature) {
  return bytes.size() >= offset && as_text(bytes.subspan(offset)).starts_with(signature);
}

bool is_jpeg(std::span<const std::byte> bytes) { return has_at(bytes, 0, "\xFF\xD8"); }

struct Format {
  std::string_view signature;
  Raster (*decode)(std::span<const std::byte>);
  std::size_t offset = 0;
};

constexpr std::array kFormats = {
    Format{"\x89PNG", decode_png},  Format{"II*\0"sv, decode_tiff}, Format{"MM\0*"sv, decode_tiff},
    Format{"II+\0"sv, decode_tiff}, Format{"MM\0+"sv, decode_tiff}, Format{"WEBP", decode_webp, 8},
    Format{"BM", decode_bmp},       Format{"P1", decode_pnm},       Format{"P2", decode_pnm},
    Format{"P3", decode_pnm},       Format{"P4", decode_pnm},       Format{"P5", decode_pnm},
    Format{"P6", decode_pnm}};

// What people are likely to bring that is not read.
struct OtherFormat {
  std::string_view signature;
  std::string_view name;
  std::size_t offset = 0;
};

constexpr std::array kOtherFormats = {OtherFormat{"ftyphei", "HEIC", 4}, OtherFormat{"ftypmif1", "HEIC", 4},
                                      OtherFormat{"ftypavi", "AVIF", 4}, OtherFormat{"GIF8", "GIF"},
                                      OtherFormat{"%PDF", "PDF"},        OtherFormat{"jP  ", "JPEG 2000", 4},
                                      OtherFormat{"P7\n", "PAM"}};

Picture decode_picture(std::span<const std::byte> bytes) {
  if (bytes.empty()) throw Error(ErrorCode::invalid_image, "the file is empty");
  if (is_jpeg(bytes)) return picture_from_jpeg({bytes.begin(), bytes.end()});
  for (const Format& format : kFormats) {
    if (has_at(bytes, format.offset, format.signature)) return picture_from_raster(format.decode(bytes));
  }
  for (const OtherFormat& format : kOtherFormats) {
    if (has_at(bytes, format.offset, format.signature)) throw unsupported(format.name);
  }
  throw Error(ErrorCode::invalid_image, "not an image in a known format (JPEG, PNG, TIFF, BMP, PNM or WebP)");
}

Picture decode_mjpeg(std::span<const std::byte> frame) {
  if (frame.empty()) throw Error(ErrorCode::invalid_image, "the MJPEG frame is empty");
  if (!is_jpeg(frame)) throw Error(ErrorCode::invalid_image, "the MJPEG frame is not a JPEG");
  return decode_picture(frame);
}

template <typename MakePicture>
Image image_named(std::string_view name, const MakePicture& make_picture) {
  try {
    return Image(std::make_shared<const Picture>(make_picture()));
  } catch (const Error& error) {
    throw Error(error.code(), fmt::format("{}: {}", name, error.what()));
  }
}

}  // namespace

Image Image::read(const std::filesystem::path& file) {
  std::vector<std::byte> bytes = read_file(file, kMaxImageFileBytes);
  return image_named(file.string(), [&] {
    return is_jpeg(bytes) ? picture_from_jpeg(std::move(bytes)) : decode_picture(bytes);
  });
}

Image Image::decode(std::span<const std::byte> bytes, std::string_view name) {
  return image_named(name, [&] { return decode_picture(bytes); });
}

Image Image::from_pixels(const PixelBuffer& buffer) {
  return image_named("pixel buffer", [&] {
    return buffer.format == PixelFormat::mjpeg ? decode_mjpeg(buffer.bytes) : picture_from_frame(buffer);
  });
}

int Image::width() const { return picture_->size().width; }

int Image::height() const { return picture_->size().height; }

}  // namespace thenar
