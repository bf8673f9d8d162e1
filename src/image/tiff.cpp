#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <opencv2/core.hpp>

#include "image/faults.hpp"
#include "image/raster.hpp"
#include "image/tiff_file.hpp"
#include "thenar/image.hpp"

namespace thenar {
namespace {

struct Page {
  cv::Size size;
  cv::Size block;  // A tile, a strip, or one row of a strip.
  int bits;
  int samples;
  int photometric;
  int sample_format;
  bool is_tiled;
  bool has_planes;
  bool is_read_by_row;

  bool has_floats() const { return sample_format == SAMPLEFORMAT_IEEEFP; }
  int depth() const {
    if (has_floats()) return bits == 32 ? CV_32F : CV_64F;
    return bits == 8 ? CV_8U : CV_16U;
  }
};

Page describe(const TiffFile& file) {
  Page page = {.size = checked_size(file.field<std::uint32_t>(TIFFTAG_IMAGEWIDTH),
                                    file.field<std::uint32_t>(TIFFTAG_IMAGELENGTH)),
               .bits = file.field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE),
               .samples = file.field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL),
               .photometric = file.field<std::uint16_t>(TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK),
               .sample_format = file.field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT),
               .is_tiled = TIFFIsTiled(file.handle()) != 0,
               .has_planes = file.field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE};
  const auto strip_rows =
      std::min<std::uint32_t>(file.field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), page.size.height);
  page.block = page.is_tiled ? checked_size(file.field<std::uint32_t>(TIFFTAG_TILEWIDTH),
                                            file.field<std::uint32_t>(TIFFTAG_TILELENGTH))
                             : checked_size(page.size.width, strip_rows);
  // libtiff inflates a whole strip faster than its rows, but a strip may be the whole picture. It cannot go
  // back and forth between planes within one.
  constexpr int kMostPixelsInWholeStrip = 1 << 18;
  page.is_read_by_row = !page.is_tiled && !page.has_planes && page.block.area() > kMostPixelsInWholeStrip;
  // Tiles are decoded whole, so huge ones over a thin picture would cost far more than its size suggests.
  const auto covered = [](std::int64_t side, int step) { return (side + step - 1) / step * step; };
  if (covered(page.size.width, page.block.width) * covered(page.size.height, page.block.height) >
      4 * kMaxImagePixels) {
    throw damaged("TIFF", "its tiles reach far beyond the picture");
  }
  return page;
}

int colour_channels(const Page& page) { return page.photometric == PHOTOMETRIC_RGB ? 3 : 1; }

// libtiff's own conversion would cut these to 8 bits, and take four bytes for each grey pixel.
bool has_plain_samples(const TiffFile& file, const Page& page) {
  const bool is_grey_or_rgb = page.photometric == PHOTOMETRIC_MINISBLACK ||
                              page.photometric == PHOTOMETRIC_MINISWHITE ||
                              page.photometric == PHOTOMETRIC_RGB;
  const int extra_samples = page.samples - colour_channels(page);
  return is_grey_or_rgb && page.bits >= 8 && page.bits <= 16 && (extra_samples == 0 || extra_samples == 1) &&
         file.field<std::uint16_t>(TIFFTAG_COMPRESSION) != COMPRESSION_OJPEG;
}

bool has_unapplied_alpha(const TiffFile& file, const Page& page) {
  std::uint16_t count = 0;
  const std::uint16_t* kinds = nullptr;
  TIFFGetField(file.handle(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
  return page.samples > colour_channels(page) && count == 1 && kinds[0] == EXTRASAMPLE_UNASSALPHA;
}

// Samples of 9 to 15 bits are packed from the top of each byte.
cv::Mat unpack(const cv::Mat& rows, int samples_in_row, int bits) {
  cv::Mat1w samples(rows.rows, samples_in_row);
  for (int y = 0; y < rows.rows; ++y) {
    const std::uint8_t* next = rows.ptr(y);
    std::uint32_t window = 0;
    int held = 0;
    for (std::uint16_t& sample : std::span(samples[y], samples_in_row)) {
      for (; held < bits; held += 8) window = window << 8 | *next++;
      held -= bits;
      sample = window >> held & ((1U << bits) - 1);
    }
  }
  return samples;
}

bool read_bytes(TIFF* tiff, const Page& page, cv::Rect area, int plane, cv::Mat& buffer) {
  if (page.is_read_by_row) {
    return TIFFScanlineSize(tiff) == buffer.cols && TIFFReadScanline(tiff, buffer.data, area.y) == 1;
  }
  const tmsize_t wanted = tmsize_t{buffer.cols} * (page.is_tiled ? buffer.rows : area.height);
  return wanted == (page.is_tiled ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, area.x, area.y, 0, plane),
                                                        buffer.data, wanted)
                                  : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, area.y, plane),
                                                         buffer.data, wanted));
}

// The samples of one block that lie in `area`.
cv::Mat read_block(const TiffFile& file, const Page& page, cv::Rect area, int plane, cv::Mat& buffer) {
  const int channels = page.has_planes ? 1 : page.samples;
  const int samples_in_row = page.block.width * channels;
  buffer.create(page.block.height, static_cast<int>((std::int64_t{samples_in_row} * page.bits + 7) / 8),
                CV_8U);
  file.check(read_bytes(file.handle(), page, area, plane, buffer));
  const cv::Mat samples = page.bits % 8 == 0
                              ? cv::Mat(area.height, samples_in_row, page.depth(), buffer.data)
                              : unpack(buffer.rowRange(0, area.height), samples_in_row, page.bits);
  return samples.reshape(channels).colRange(0, area.width);
}

cv::Mat read_band(const TiffFile& file, const Page& page, cv::Range rows) {
  cv::Mat band(rows.size(), page.size.width, CV_MAKETYPE(page.depth(), page.samples));
  cv::Mat buffer;
  for (int plane = 0; plane < (page.has_planes ? page.samples : 1); ++plane) {
    for (int y = rows.start; y < rows.end; y += page.block.height) {
      for (int x = 0; x < band.cols; x += page.block.width) {
        const cv::Rect area = cv::Rect({x, y}, page.block) & cv::Rect({}, page.size);
        const cv::Mat block = read_block(file, page, area, plane, buffer);
        const cv::Mat place = band(area - cv::Point(0, rows.start));
        page.has_planes ? cv::insertChannel(block, place, plane) : block.copyTo(place);
      }
    }
  }
  return band;
}

// Makes zero black and, unless the samples are a sensor's counts in one channel, the largest value white.
void normalise(cv::Mat& pixels, const Page& page) {
  const int white = (1 << page.bits) - 1;
  int flipped_bits = page.photometric == PHOTOMETRIC_MINISWHITE ? white : 0;
  if (page.sample_format == SAMPLEFORMAT_INT) flipped_bits ^= 1 << (page.bits - 1);
  if (flipped_bits != 0) {
    cv::Scalar mask;
    std::fill_n(mask.val, colour_channels(page), flipped_bits);
    cv::bitwise_xor(pixels, mask, pixels);
  }
  if (page.bits % 8 != 0 && page.samples > 1) pixels.convertTo(pixels, -1, 65535.0 / white);
}

Raster read_samples(const TiffFile& file, Page page) {
  if (page.is_read_by_row) page.block.height = 1;
  Raster raster =
      read_raster({page.size, has_unapplied_alpha(file, page), page.block.height}, [&](cv::Range rows) {
        cv::Mat band = read_band(file, page, rows);
        page.has_floats() ? band.convertTo(band, CV_32F) : normalise(band, page);
        return band;
      });
  raster.may_be_centikelvin =
      page.sample_format != SAMPLEFORMAT_INT && page.photometric != PHOTOMETRIC_MINISWHITE;
  return raster;
}

// Palette, YCbCr, CMYK, Lab and samples of under 8 bits. libtiff applies any alpha.
Raster convert_to_rgba(const TiffFile& file, const Page& page) {
  std::array<char, 1024> complaint = {};  // The length that libtiff demands.
  TIFFRGBAImage conversion = {};
  if (TIFFRGBAImageBegin(&conversion, file.handle(), /*stoponerr=*/1, complaint.data()) == 0) {
    throw unsupported("a TIFF with this depth, colour space or compression");
  }
  const std::unique_ptr<TIFFRGBAImage, void (*)(TIFFRGBAImage*)> end(&conversion, TIFFRGBAImageEnd);
  // Leave the pixels as stored: libtiff mirrors, but does not turn.
  conversion.req_orientation = conversion.orientation;
  static_assert(std::endian::native == std::endian::little, "libtiff puts red in the low byte of a word");
  return read_raster({.size = page.size, .row_step = page.block.height}, [&](cv::Range rows) {
    cv::Mat band(rows.size(), page.size.width, CV_8UC4);
    conversion.row_offset = rows.start;
    file.check(TIFFRGBAImageGet(&conversion, band.ptr<std::uint32_t>(), band.cols, band.rows) != 0);
    return band;
  });
}

Raster read_first_page(const TiffFile& file) {
  const Page page = describe(file);
  if (page.has_floats()) {
    if (page.samples != 1 || (page.bits != 32 && page.bits != 64)) {
      throw unsupported("a floating-point TIFF with more than one channel or under 32 bits");
    }
    checked_thermal_size(page.size.width, page.size.height);
    checked_thermal_size(page.block.width, page.block.height);
  }
  // CMYK with alpha has five. Many more would make a strip far larger than the picture's size suggests.
  constexpr int kMaxSamples = 5;
  if (page.samples > kMaxSamples) throw unsupported("a TIFF with more than five channels");
  if (TIFFIsCODECConfigured(file.field<std::uint16_t>(TIFFTAG_COMPRESSION)) == 0) {
    throw unsupported("a TIFF with this compression");
  }
  file.check_extent();

  Raster raster = page.has_floats() || has_plain_samples(file, page) ? read_samples(file, page)
                                                                     : convert_to_rgba(file, page);
  raster.orientation = orientation_from_tag(file.field<std::uint16_t>(TIFFTAG_ORIENTATION));
  return raster;
}

}  // namespace

Raster decode_tiff(const Source& file) { return read_first_page(TiffFile(file)); }

}  // namespace thenar
