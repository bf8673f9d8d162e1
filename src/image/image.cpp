#include "thenar/image.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "image/decode.hpp"
#include "image/faults.hpp"
#include "image/frame.hpp"
#include "image/jpeg.hpp"
#include "image/lepton.hpp"
#include "image/raster.hpp"
#include "image/temperatures.hpp"
#include "image/word_order.hpp"

namespace thenar {
namespace {

using namespace std::string_view_literals;

bool has_at(std::span<const std::byte> bytes, std::size_t offset, std::string_view signature) {
  return bytes.size() >= offset && as_text(bytes.subspan(offset)).starts_with(signature);
}

bool is_jpeg(std::span<const std::byte> bytes) { return has_at(bytes, 0, "\xFF\xD8"); }

struct Format {
  std::string_view signature;
  Raster (*decode)(const Source&);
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

// With no header to go by, only temperatures show that the bytes are a frame at all.
std::optional<Picture> decode_bare_frame(std::span<const std::byte> bytes) {
  auto words = bare_lepton_frame(bytes);
  if (!words) return std::nullopt;
  mend_byte_order(*words);
  Picture picture = picture_from_words(*words);
  return picture.temperatures().empty() ? std::nullopt : std::optional(std::move(picture));
}

Picture decode_without_signature(std::span<const std::byte> bytes) {
  if (auto frame = decode_bare_frame(bytes)) return *std::move(frame);
  if (has_at(bytes, 0, "\xFF\xFE") || has_at(bytes, 0, "\xFE\xFF")) {
    throw Error(ErrorCode::invalid_image, "UTF-16 text is not supported. Save the table as CSV in UTF-8.");
  }
  if (has_at(bytes, 0, "PK\3\4")) {
    throw Error(ErrorCode::invalid_image,
                "a workbook or ZIP archive is not supported. Save the table as CSV.");
  }
  if (auto table = picture_from_table(as_text(bytes))) return *std::move(table);
  throw Error(ErrorCode::invalid_image,
              "not an image in a known format (JPEG, PNG, TIFF, BMP, PNM, WebP or a table of temperatures)");
}

// A table's title may start as BMP and PNM do.
bool is_title(std::span<const std::byte> bytes) {
  const std::string_view start = as_text(bytes).substr(0, 18);
  if (start.starts_with("BM")) return start.size() == 18 && start.find('\0') == std::string_view::npos;
  return start.starts_with('P') && start.size() > 2 && start.find_first_of(" \t\r\n#", 2) != 2;
}

const Format* find_format(std::span<const std::byte> bytes) {
  const auto format =
      std::ranges::find_if(kFormats, [&](const Format& f) { return has_at(bytes, f.offset, f.signature); });
  return format == kFormats.end() || is_title(bytes) ? nullptr : &*format;
}

Picture decode_picture(const Source& file) {
  // As far as any signature, or what tells it from a title.
  constexpr std::size_t kHeadBytes = 32;
  const ByteSpan head = file.view(0, kHeadBytes);
  if (head.empty()) throw Error(ErrorCode::invalid_image, "the file is empty");
  if (is_jpeg(head)) return picture_from_jpeg(file);
  if (const Format* format = find_format(head)) return picture_from_raster(format->decode(file));
  for (const OtherFormat& format : kOtherFormats) {
    if (has_at(head, format.offset, format.signature)) throw unsupported(format.name);
  }
  // One byte more than the largest table shows that a file is too large.
  return decode_without_signature(file.view(0, kMaxTemperatureTableBytes + 1));
}

Picture decode_mjpeg(std::span<const std::byte> frame) {
  if (frame.empty()) throw Error(ErrorCode::invalid_image, "the MJPEG frame is empty");
  if (!is_jpeg(frame)) throw Error(ErrorCode::invalid_image, "the MJPEG frame is not a JPEG");
  return picture_from_jpeg(frame);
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

Image decode_image(const Source& file, std::string_view name) {
  return image_named(name, [&] {
    // To a decoder, a disk that fails looks like a file that ends early.
    try {
      Picture picture = decode_picture(file);
      file.check();
      return picture;
    } catch (const Error&) {
      file.check();
      throw;
    }
  });
}

Image Image::read(const std::filesystem::path& file) {
  return decode_image(Source::open(file), file.string());
}

Image Image::decode(std::span<const std::byte> bytes, std::string_view name) {
  return decode_image(bytes, name);
}

Image Image::from_pixels(const PixelBuffer& buffer) {
  return image_named("pixel buffer", [&] {
    return buffer.format == PixelFormat::mjpeg ? decode_mjpeg(buffer.bytes) : picture_from_frame(buffer);
  });
}

int Image::width() const { return picture_->size().width; }

int Image::height() const { return picture_->size().height; }

}  // namespace thenar
