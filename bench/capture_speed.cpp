#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

// It needs <cstdio> before it.
#include <jpeglib.h>

#include "base/file.hpp"
#include "base/simd.hpp"
#include "process.hpp"
#include "race.hpp"
#include "speed.hpp"
#include "thenar/runtime.hpp"

namespace thenar::bench {
namespace {

// libjpeg-turbo at its defaults, from memory into a buffer that is already there.
PixelBuffer decode_directly(const std::vector<std::byte>& file, std::vector<std::byte>& pixels) {
  jpeg_decompress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_decompress(&jpeg);
  jpeg_mem_src(&jpeg, reinterpret_cast<const unsigned char*>(file.data()), file.size());
  jpeg_read_header(&jpeg, TRUE);
  jpeg.out_color_space = JCS_RGB;
  jpeg_start_decompress(&jpeg);
  const std::size_t stride = std::size_t{3} * jpeg.output_width;
  pixels.resize(stride * jpeg.output_height);
  while (jpeg.output_scanline < jpeg.output_height) {
    auto* row = reinterpret_cast<JSAMPROW>(&pixels[stride * jpeg.output_scanline]);
    jpeg_read_scanlines(&jpeg, &row, 1);
  }
  const PixelBuffer decoded{pixels, PixelFormat::rgb, static_cast<int>(jpeg.output_width),
                            static_cast<int>(jpeg.output_height)};
  jpeg_destroy_decompress(&jpeg);
  return decoded;
}

}  // namespace

void race_captures(const std::filesystem::path& file, const std::filesystem::path& other_file) {
  const std::vector<std::byte> bytes = read_file(file, kMaxImageFileBytes);
  std::vector<std::byte> pixels;
  const PixelBuffer decoded = decode_directly(bytes, pixels);
  const std::vector<std::string> compare = {"compare", "--threads", "1", "--palm", file, other_file};
  long peak_kilobytes = 0;
  std::vector<Runner> runners = {
      {"decoded picture to code", [&] { keep(*Template::from({Trait::palm, Image::from_pixels(decoded)})); },
       1, 0.5},
      {"file to code", [&] { keep(*Template::from_file(file, Trait::palm)); }, 1, 1.25}};
  // A new process always takes the best instructions.
  if (simd::level() == simd::best_level()) {
    runners.push_back({"thenar compare, the whole process",
                       [&] { peak_kilobytes = std::max(peak_kilobytes, run_program(compare, 1)); }, 1, 6});
  }
  race(fmt::format("A {}×{} JPEG of {} KB, on {}", decoded.width, decoded.height, bytes.size() / 1000,
                   simd_target()),
       {{"libjpeg-turbo, full size", [&] { decode_directly(bytes, pixels); }}}, runners, 101);
  // Linux starts a child's peak at the size of its parent.
  if (peak_kilobytes > 0) fmt::print("  peak memory of the process: {} MB or less\n", peak_kilobytes / 1000);
}

}  // namespace thenar::bench
