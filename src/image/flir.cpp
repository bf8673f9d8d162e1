#include "image/flir.hpp"

#include <fmt/core.h>

#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

#include "image/byte_view.hpp"
#include "image/faults.hpp"
#include "image/radiometry.hpp"
#include "image/raster.hpp"
#include "image/temperatures.hpp"
#include "image/word_order.hpp"

// The segments, joined, are an "FFF" container: a header, a directory, and records. ExifTool's list of FLIR
// tags documents the offsets.
namespace thenar {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kFormat = "FLIR";

// Each segment starts with the maker's name, a 1, its own index and that of the last.
std::optional<std::vector<std::byte>> join_segments(std::span<const ByteSpan> segments) {
  constexpr std::size_t kHeaderBytes = 8;
  std::vector<std::optional<ByteSpan>> parts;
  for (const ByteSpan segment : segments) {
    if (!as_text(segment).starts_with("FLIR\0"sv)) continue;
    const auto header = ByteView(segment, std::endian::big, kFormat).range(0, kHeaderBytes);
    const std::size_t index = header[6];
    const std::size_t count = header[7] + 1U;
    if (parts.empty()) parts.resize(count);
    if (count != parts.size() || index >= count || parts[index]) {
      throw damaged(kFormat, "its segments are wrongly numbered");
    }
    parts[index] = segment.subspan(kHeaderBytes);
  }
  if (parts.empty()) return std::nullopt;
  std::vector<std::byte> container;
  for (const auto& part : parts) {
    if (!part) throw damaged(kFormat, "one of its segments is missing");
    container.insert(container.end(), part->begin(), part->end());
  }
  return container;
}

// The header and each record have a byte order of their own, which shows in a field that is known to be
// small.
std::endian order_shown_by(ByteSpan bytes, std::uint64_t offset, int size) {
  const bool is_small = ByteView(bytes, std::endian::little, kFormat).number(offset, size) < 0x100;
  return is_small ? std::endian::little : std::endian::big;
}

enum class RecordType : std::uint32_t { raw_pixels = 1, camera = 0x20 };

ByteSpan find_record(ByteSpan container, RecordType type, std::string_view name) {
  constexpr std::uint64_t kVersionOffset = 0x14;
  constexpr std::uint64_t kEntryBytes = 32;
  if (!as_text(container).starts_with("FFF\0"sv)) throw damaged(kFormat, "its header is invalid");
  const ByteView file(container, order_shown_by(container, kVersionOffset, 4), kFormat);
  const std::uint64_t directory = file.number(0x18, 4);
  const std::uint64_t end = directory + kEntryBytes * file.number(0x1C, 4);
  for (std::uint64_t entry = directory; entry < end; entry += kEntryBytes) {
    if (RecordType{file.number(entry, 2)} != type) continue;
    return std::as_bytes(file.range(file.number(entry + 12, 4), file.number(entry + 16, 4)));
  }
  throw damaged(kFormat, fmt::format("it has no {}", name));
}

cv::Mat1w read_png_counts(ByteSpan png, cv::Size size) {
  // From its header, so that a small record cannot make us decode a huge picture.
  const ByteView header(png, std::endian::big, kFormat);
  constexpr std::uint32_t kDeepGrey = 0x1000;
  if (std::cmp_not_equal(header.number(16, 4), size.width) ||
      std::cmp_not_equal(header.number(20, 4), size.height) || header.number(24, 2) != kDeepGrey) {
    throw damaged(kFormat, "its raw picture is not of the stated size and depth");
  }
  cv::Mat1w counts = decode_png(png).levels;
  swap_bytes(counts);  // Most cameras put the low byte first, against the PNG standard.
  return counts;
}

cv::Mat1w read_counts(ByteSpan record) {
  constexpr std::uint64_t kHeaderBytes = 32;
  const std::endian order = order_shown_by(record, 0, 2);
  const ByteView fields(record, order, kFormat);
  const cv::Size size = checked_thermal_size(fields.number(2, 2), fields.number(4, 2));
  const ByteSpan pixels = record.subspan(fields.range(0, kHeaderBytes).size());
  const std::size_t plain_bytes = sizeof(std::uint16_t) * size.area();

  cv::Mat1w counts;
  if (as_text(pixels).starts_with("\x89PNG")) {
    counts = read_png_counts(pixels, size);
  } else if (pixels.size() < plain_bytes && as_text(pixels).starts_with("\xFF\xD8\xFF")) {
    throw Error(ErrorCode::invalid_image,
                "FLIR raw data compressed as JPEG-LS is not supported. Export the temperatures as CSV.");
  } else {
    const auto words = fields.range(kHeaderBytes, plain_bytes);
    counts.create(size);
    std::memcpy(counts.data, words.data(), words.size());
    if (order != std::endian::native) swap_bytes(counts);
  }
  mend_byte_order(counts);
  return counts;
}

Radiometry read_radiometry(ByteSpan record) {
  const ByteView fields(record, order_shown_by(record, 0, 2), kFormat);
  const auto real = [&](std::uint64_t offset) -> double {
    return std::bit_cast<float>(fields.number(offset, 4));
  };
  const double humidity = real(0x3C);
  return {.curve = {.r1 = real(0x58),
                    .r2 = real(0x30C),
                    .b = real(0x5C),
                    .f = real(0x60),
                    .offset = static_cast<double>(static_cast<std::int32_t>(fields.number(0x308, 4)))},
          .air = {.kelvin = real(0x2C),
                  .metres = real(0x24),
                  .humidity = humidity > 2 ? humidity / 100 : humidity,  // Some software writes percent.
                  .x = real(0x80),
                  .alpha1 = real(0x70),
                  .alpha2 = real(0x74),
                  .beta1 = real(0x78),
                  .beta2 = real(0x7C),
                  .stated_transmission = real(0x38)},
          .emissivity = real(0x20),
          .reflected_kelvin = real(0x28),
          .window_transmission = real(0x34),
          .window_kelvin = real(0x30)};
}

}  // namespace

std::optional<Picture> picture_from_flir(std::span<const ByteSpan> segments) {
  const auto container = join_segments(segments);
  if (!container) return std::nullopt;
  const Radiometry radiometry = read_radiometry(find_record(*container, RecordType::camera, "calibration"));
  const cv::Mat1w counts = read_counts(find_record(*container, RecordType::raw_pixels, "raw picture"));
  return picture_from_celsius(celsius_from_counts(counts, radiometry));
}

}  // namespace thenar
