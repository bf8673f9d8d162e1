#include "image/write.hpp"

#include <fmt/core.h>
#include <spng.h>

#include <cstdlib>
#include <iterator>
#include <memory>
#include <string>

#include "base/file.hpp"
#include "image/jpeg_trap.hpp"
#include "thenar/result.hpp"

namespace thenar {
namespace {

// Both encoders hand over memory from malloc.
using Encoded = std::unique_ptr<void, void (*)(void*)>;

Error cannot_encode(const std::filesystem::path& file, std::string_view cause) {
  return {ErrorCode::invalid_argument,
          fmt::format("{}: cannot encode the picture: {}", file.string(), cause)};
}

bool is_8_bit_grey_or_rgb(const cv::Mat& pixels) {
  return pixels.type() == CV_8UC1 || pixels.type() == CV_8UC3;
}

void store(const std::filesystem::path& file, const void* bytes, std::size_t size) {
  OutputFile output(file);
  output.write({static_cast<const std::byte*>(bytes), size});
  output.commit();
}

}  // namespace

std::string encode_png(const std::filesystem::path& name, const cv::Mat& pixels) {
  if (pixels.empty() || (!is_8_bit_grey_or_rgb(pixels) && pixels.type() != CV_16UC1)) {
    throw cannot_encode(name, "it is not 8-bit grey, 16-bit grey or RGB");
  }
  const auto check = [&](int status) {
    if (status != SPNG_OK) throw cannot_encode(name, spng_strerror(status));
  };
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> encoder(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  check(spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1));
  // On noisy pictures zlib's higher levels take several times as long and save a few percent.
  constexpr int kCompressionLevel = 2;
  check(spng_set_option(encoder.get(), SPNG_IMG_COMPRESSION_LEVEL, kCompressionLevel));
  // Trying every filter on each row takes longer still, and does no better.
  check(spng_set_option(encoder.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_SUB));

  spng_ihdr header = {};
  header.width = pixels.cols;
  header.height = pixels.rows;
  header.bit_depth = 8 * pixels.elemSize1();
  header.color_type = pixels.channels() == 1 ? SPNG_COLOR_TYPE_GRAYSCALE : SPNG_COLOR_TYPE_TRUECOLOR;
  check(spng_set_ihdr(encoder.get(), &header));
  const cv::Mat packed = pixels.isContinuous() ? pixels : pixels.clone();
  check(spng_encode_image(encoder.get(), packed.data, packed.total() * packed.elemSize(), SPNG_FMT_PNG,
                          SPNG_ENCODE_FINALIZE));

  std::size_t size = 0;
  int status = SPNG_OK;
  const Encoded bytes(spng_get_png_buffer(encoder.get(), &size, &status), std::free);
  check(status);
  return {static_cast<const char*>(bytes.get()), size};
}

void write_png(const std::filesystem::path& file, const cv::Mat& pixels) {
  const std::string bytes = encode_png(file, pixels);
  store(file, bytes.data(), bytes.size());
}

void write_jpeg(const std::filesystem::path& file, const cv::Mat& pixels, int quality) {
  if (pixels.empty() || !is_8_bit_grey_or_rgb(pixels))
    throw cannot_encode(file, "it is not 8-bit grey or RGB");
  JpegTrap trap;
  jpeg_compress_struct encoder = {.err = &trap};
  unsigned char* memory = nullptr;
  unsigned long size = 0;
  const bool encoded = trap.run([&] {
    jpeg_create_compress(&encoder);
    jpeg_mem_dest(&encoder, &memory, &size);
    encoder.image_width = pixels.cols;
    encoder.image_height = pixels.rows;
    encoder.input_components = pixels.channels();
    encoder.in_color_space = pixels.channels() == 1 ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&encoder);
    jpeg_set_quality(&encoder, quality, TRUE);
    jpeg_start_compress(&encoder, TRUE);
    for (int y = 0; y < pixels.rows; ++y) {
      auto* row = const_cast<JSAMPLE*>(pixels.ptr(y));
      jpeg_write_scanlines(&encoder, &row, 1);
    }
    jpeg_finish_compress(&encoder);
  });
  // libjpeg moves the buffer as it grows, and tells where it went only when the destination is closed.
  if (!encoded && memory != nullptr) encoder.dest->term_destination(&encoder);
  jpeg_destroy_compress(&encoder);
  const Encoded bytes(memory, std::free);
  if (!encoded) throw cannot_encode(file, trap.cause());
  store(file, bytes.get(), size);
}

void write_temperatures(const std::filesystem::path& file, const cv::Mat& celsius) {
  if (celsius.empty() || celsius.type() != CV_32FC1) throw cannot_encode(file, "it holds no temperatures");
  std::string text;
  for (int y = 0; y < celsius.rows; ++y) {
    for (const float value : std::span(celsius.ptr<float>(y), celsius.cols)) {
      // Not `format_to`, whose name Clang and the GCC that built libfmt spell differently.
      text += fmt::format("{:.3f},", value);
    }
    text.back() = '\n';
  }
  store(file, text.data(), text.size());
}

}  // namespace thenar
