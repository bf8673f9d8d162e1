#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <opencv2/core.hpp>
#include <ranges>

#include "image/byte_view.hpp"
#include "image/faults.hpp"
#include "image/raster.hpp"

namespace thenar {
namespace {

enum class Compression : std::uint32_t { none, runs_8, runs_4, bit_fields, alpha_bit_fields = 6 };

// The file header is followed by one of several info headers, told apart by their length.
constexpr std::uint64_t kFileHeaderBytes = 14;
constexpr std::uint32_t kOs2HeaderBytes = 12;
constexpr std::uint32_t kWindowsHeaderBytes = 40;
constexpr std::uint32_t kHeaderWithAlphaBytes = 56;
constexpr std::uint32_t kLongestHeaderBytes = 124;

struct Header {
  std::uint32_t info_bytes;
  std::uint64_t pixels_offset;
  cv::Size size;
  bool is_bottom_up;
  int bits;
  Compression compression;
};

Header read_header(const ByteView& file) {
  Header header = {.info_bytes = file.number(kFileHeaderBytes, 4), .pixels_offset = file.number(10, 4)};
  if (header.info_bytes == kOs2HeaderBytes) {
    header.size = checked_size(file.number(18, 2), file.number(20, 2));
    header.is_bottom_up = true;
    header.bits = file.number(24, 2);
  } else if (header.info_bytes >= kWindowsHeaderBytes && header.info_bytes <= kLongestHeaderBytes) {
    const std::int64_t height = static_cast<std::int32_t>(file.number(22, 4));
    header.size = checked_size(static_cast<std::int32_t>(file.number(18, 4)), std::abs(height));
    header.is_bottom_up = height > 0;
    header.bits = file.number(28, 2);
    header.compression = Compression{file.number(30, 4)};
  } else {
    throw damaged("BMP", "its header is invalid");
  }
  return header;
}

// A band of uncompressed rows, one byte to a column, in the order that the file has them.
cv::Mat stored_rows(const ByteView& file, const Header& header, cv::Range rows) {
  const std::uint64_t row_bytes = (std::uint64_t{1} * header.size.width * header.bits + 7) / 8;
  const std::uint64_t stride = (row_bytes + 3) / 4 * 4;
  const auto bytes =
      file.range(header.pixels_offset + stride * rows.start, stride * (rows.size() - 1) + row_bytes);
  return {rows.size(), static_cast<int>(row_bytes), CV_8U, const_cast<std::uint8_t*>(bytes.data()), stride};
}

// The `i`th value of `bits` bits, counted from the top of the first byte.
std::uint8_t packed_value(const std::uint8_t* bytes, int i, int bits) {
  return bytes[i * bits / 8] >> (8 - bits - i * bits % 8) & ((1 << bits) - 1);
}

cv::Mat1b unpack_indices(const cv::Mat& rows, const Header& header) {
  if (header.bits == 8) return rows;
  cv::Mat1b indices(rows.rows, header.size.width);
  for (int y = 0; y < indices.rows; ++y) {
    for (int x = 0; x < indices.cols; ++x) indices(y, x) = packed_value(rows.ptr(y), x, header.bits);
  }
  return indices;
}

cv::Mat1b expand_runs(const ByteView& file, const Header& header) {
  enum Escape { end_of_row, end_of_picture, jump };
  cv::Mat1b indices(header.size, 0);
  std::uint64_t offset = header.pixels_offset;
  const auto take = [&](int count) { return file.range((offset += count) - count, count).data(); };
  cv::Point at;
  // Some writers encode the padding of a row too.
  const auto put = [&](std::uint8_t index) {
    if (at.x < indices.cols) indices(at.y, at.x++) = index;
  };
  while (at.y < indices.rows) {
    std::array<std::uint8_t, 2> code = {};
    std::copy_n(take(2), 2, code.begin());
    if (code[0] > 0) {
      for (int i = 0; i < code[0]; ++i) put(packed_value(&code[1], i % (8 / header.bits), header.bits));
    } else if (code[1] == end_of_row) {
      at = {0, at.y + 1};
    } else if (code[1] == end_of_picture) {
      break;
    } else if (code[1] == jump) {
      const std::uint8_t* step = take(2);
      at = {std::min(at.x + step[0], indices.cols), at.y + step[1]};
    } else {
      const std::uint8_t* literal = take((code[1] * header.bits + 15) / 16 * 2);
      for (int i = 0; i < code[1]; ++i) put(packed_value(literal, i, header.bits));
    }
  }
  return indices;
}

// Asks `read` for rows by their place in the file, but top band first, so that no squares are shifted by a
// flip. Colours are in the order blue, green, red.
Raster read_upright(const Header& header, bool has_alpha, const ReadBand& read) {
  cv::Mat band;
  const int height = header.size.height;
  return read_raster({header.size, has_alpha, 1, ChannelOrder::bgr}, [&](cv::Range rows) {
    header.is_bottom_up ? cv::flip(read({height - rows.end, height - rows.start}), band, 0)
                        : read(rows).copyTo(band);
    return band;
  });
}

Raster apply_palette(const ByteView& file, const Header& header, const ReadBand& read_indices) {
  const bool is_os2 = header.info_bytes == kOs2HeaderBytes;
  const std::uint32_t stated = is_os2 ? 0 : file.number(46, 4);
  const std::uint64_t entry_bytes = is_os2 ? 3 : 4;
  const std::uint64_t start = kFileHeaderBytes + header.info_bytes;
  if (header.pixels_offset < start + entry_bytes) throw damaged("BMP", "it has no palette");
  std::array<cv::Vec3b, 256> palette = {};
  const auto count = std::min<std::uint64_t>(
      {stated == 0 ? palette.size() : stated, palette.size(), (header.pixels_offset - start) / entry_bytes});
  for (std::size_t i = 0; i < count; ++i) {
    const auto bgr = file.range(start + i * entry_bytes, 3);
    palette[i] = {bgr[0], bgr[1], bgr[2]};
  }
  const auto paint = [&]<typename Pixel>(const std::array<Pixel, 256>& table) {
    cv::Mat_<Pixel> band;
    return read_upright(header, false, [&](cv::Range rows) -> cv::Mat {
      const cv::Mat1b indices = read_indices(rows);
      band.create(indices.size());
      for (int y = 0; y < band.rows; ++y)
        std::transform(indices[y], indices[y] + band.cols, band[y], [&](std::uint8_t i) { return table[i]; });
      return band;
    });
  };
  if (std::ranges::any_of(palette, [](cv::Vec3b bgr) { return bgr != cv::Vec3b::all(bgr[0]); }))
    return paint(palette);
  std::array<std::uint8_t, 256> greys = {};
  std::ranges::transform(palette, greys.begin(), [](cv::Vec3b bgr) { return bgr[0]; });
  const bool is_identity = std::ranges::equal(greys, std::views::iota(0, 256));
  return is_identity ? read_upright(header, false, read_indices) : paint(greys);
}

// Which bits of a pixel hold blue, green, red and alpha.
using Masks = std::array<std::uint32_t, 4>;
constexpr Masks kWholeBytes = {0xFF, 0xFF00, 0xFF0000, 0};
constexpr Masks kWholeBytesWithAlpha = {0xFF, 0xFF00, 0xFF0000, 0xFF000000};

Masks read_masks(const ByteView& file, const Header& header) {
  if (header.compression == Compression::none) {
    return header.bits == 16 ? Masks{0x001F, 0x03E0, 0x7C00, 0} : kWholeBytes;
  }
  const bool has_alpha =
      header.info_bytes >= kHeaderWithAlphaBytes || header.compression == Compression::alpha_bit_fields;
  return {file.number(62, 4), file.number(58, 4), file.number(54, 4), has_alpha ? file.number(66, 4) : 0};
}

Raster unpack_bit_fields(const ByteView& file, const Header& header) {
  const Masks masks = read_masks(file, header);
  const bool has_alpha = masks[3] != 0;
  if (header.bits >= (has_alpha ? 32 : 24) && masks == (has_alpha ? kWholeBytesWithAlpha : kWholeBytes)) {
    return read_upright(header, has_alpha, [&](cv::Range rows) {
      const cv::Mat bytes = stored_rows(file, header, rows);
      return cv::Mat(bytes.rows, header.size.width, CV_8UC(header.bits / 8), bytes.data, bytes.step);
    });
  }
  std::array<float, 4> scales = {};
  std::ranges::transform(masks, scales.begin(),
                         [](std::uint32_t mask) { return 255.0F / std::max(mask, 1U); });
  return read_upright(header, has_alpha, [&](cv::Range range) -> cv::Mat {
    const cv::Mat rows = stored_rows(file, header, range);
    cv::Mat4b bgra(rows.rows, header.size.width);
    for (int y = 0; y < bgra.rows; ++y) {
      const std::uint8_t* bytes = rows.ptr(y);
      for (cv::Vec4b& pixel : std::span(bgra[y], bgra.cols)) {
        std::uint32_t word = 0;
        for (int shift = 0; shift < header.bits; shift += 8) word |= std::uint32_t{*bytes++} << shift;
        for (int c = 0; c < 4; ++c) pixel[c] = cv::saturate_cast<std::uint8_t>((word & masks[c]) * scales[c]);
      }
    }
    return bgra;
  });
}

Raster read_pixels(const ByteView& file, const Header& header) {
  const int bits = header.bits;
  const Compression compression = header.compression;
  if ((compression == Compression::runs_8 && bits == 8) ||
      (compression == Compression::runs_4 && bits == 4)) {
    const cv::Mat indices = expand_runs(file, header);
    return apply_palette(file, header, [&](cv::Range rows) { return indices.rowRange(rows); });
  }
  const bool is_plain = compression == Compression::none;
  if (is_plain && bits <= 8 && std::has_single_bit<unsigned>(bits)) {
    return apply_palette(file, header, [&](cv::Range rows) -> cv::Mat {
      return unpack_indices(stored_rows(file, header, rows), header);
    });
  }
  const bool has_masks =
      compression == Compression::bit_fields || compression == Compression::alpha_bit_fields;
  if ((is_plain || has_masks) && (bits == 16 || bits == 24 || bits == 32))
    return unpack_bit_fields(file, header);
  throw unsupported("a BMP with this depth and compression");
}

}  // namespace

Raster decode_bmp(const Source& file) {
  const ByteView fields(file, std::endian::little, "BMP");
  return read_pixels(fields, read_header(fields));
}

}  // namespace thenar
