#include <spng.h>

#include <exception>
#include <memory>

#include "image/faults.hpp"
#include "image/png_feed.hpp"
#include "image/raster.hpp"

namespace thenar {
namespace {

// Bytes of text and colour profiles after inflation, which could otherwise be a thousand times the file.
constexpr std::size_t kMaxMetadataBytes = std::size_t{64} << 20;

// An exception must not pass through libspng, so the feed's waits here.
struct PngInput {
  PngFeed feed;
  std::exception_ptr failure;

  static int read(spng_ctx* /*decoder*/, void* self, void* destination, std::size_t count) noexcept {
    auto& input = *static_cast<PngInput*>(self);
    try {
      input.feed.read({static_cast<std::byte*>(destination), count});
      return SPNG_OK;
    } catch (...) {
      input.failure = std::current_exception();
      return SPNG_IO_ERROR;
    }
  }
};

struct Layout {
  spng_format format;
  int channels;
};

Layout layout_for(const spng_ihdr& header, bool has_transparent_colours) {
  switch (header.color_type) {
    case SPNG_COLOR_TYPE_GRAYSCALE:
      return {header.bit_depth < 8 ? SPNG_FMT_G8 : SPNG_FMT_PNG, 1};
    case SPNG_COLOR_TYPE_GRAYSCALE_ALPHA:
      return {SPNG_FMT_PNG, 2};
    case SPNG_COLOR_TYPE_TRUECOLOR_ALPHA:
      return {SPNG_FMT_PNG, 4};
    default:
      if (has_transparent_colours) return {header.bit_depth == 16 ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8, 4};
      return {header.color_type == SPNG_COLOR_TYPE_INDEXED ? SPNG_FMT_RGB8 : SPNG_FMT_PNG, 3};
  }
}

}  // namespace

Raster decode_png(const Source& file) {
  PngInput input = {PngFeed(file)};
  const auto check = [&](int status) {
    if (input.failure) std::rethrow_exception(input.failure);
    if (status == SPNG_EMEM) throw std::bad_alloc();
    if (status != SPNG_OK) throw damaged("PNG", spng_strerror(status));
  };
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> decoder(spng_ctx_new(0), spng_ctx_free);
  check(spng_set_png_stream(decoder.get(), PngInput::read, &input));
  // This turns off the check of zlib's own checksum too. The feed makes both.
  check(spng_set_crc_action(decoder.get(), SPNG_CRC_USE, SPNG_CRC_DISCARD));
  check(spng_set_chunk_limits(decoder.get(), kMaxMetadataBytes, kMaxMetadataBytes));
  spng_ihdr header = {};
  check(spng_get_ihdr(decoder.get(), &header));
  const cv::Size size = checked_size(header.width, header.height);

  spng_trns transparent = {};
  const int transparency = spng_get_trns(decoder.get(), &transparent);
  if (transparency != SPNG_ECHUNKAVAIL) check(transparency);
  const auto [format, channels] = layout_for(header, transparency == SPNG_OK);
  const int type = CV_MAKETYPE(header.bit_depth == 16 ? CV_16U : CV_8U, channels);
  const int flags = channels == 4 ? SPNG_DECODE_TRNS : 0;
  // An interlaced file has no row complete until its last pass.
  const bool is_interlaced = header.interlace_method != SPNG_INTERLACE_NONE;
  cv::Mat pixels(is_interlaced ? size : cv::Size(), type);
  check(spng_decode_image(decoder.get(), pixels.data, pixels.total() * pixels.elemSize(), format,
                          is_interlaced ? flags : flags | SPNG_DECODE_PROGRESSIVE));
  Raster raster = read_raster({size, channels % 2 == 0}, [&](cv::Range rows) {
    if (is_interlaced) return pixels.rowRange(rows);
    pixels.create(rows.size(), size.width, type);
    for (int y = 0; y < pixels.rows; ++y) {
      const int status = spng_decode_row(decoder.get(), pixels.ptr(y), pixels.cols * pixels.elemSize());
      if (status != SPNG_EOI) check(status);
    }
    return pixels;
  });

  // On to the end of the file: EXIF may follow the pixels.
  input.feed.expect_no_more_pixels();
  check(spng_decode_chunks(decoder.get()));
  spng_exif exif = {};
  if (spng_get_exif(decoder.get(), &exif) == SPNG_OK) {
    raster.orientation = orientation_from_exif(std::as_bytes(std::span(exif.data, exif.length)));
  }
  return raster;
}

}  // namespace thenar
