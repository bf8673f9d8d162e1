#include <gtest/gtest.h>
#include <tiff.h>

#include <map>

#include "image/decode.hpp"
#include "image/encoders.hpp"
#include "image/samples.hpp"
#include "support/scratch_folder.hpp"
#include "thenar/inspect.hpp"

namespace thenar::test {
namespace {

using namespace std::string_literals;

std::map<std::string, std::string> small_files() {
  const cv::Mat rgb = noise({9, 6}, CV_8UC3);
  const std::string greys = bytes({0, 0, 0, 0, 10, 10, 10, 0});
  return {{"baseline JPEG", jpeg(rgb, {.exif = exif(6)})},
          {"progressive JPEG", jpeg(rgb, {.progressive = true})},
          {"radiometric JPEG", flir_jpeg(flir_segments(flir_container(cv::Mat1w(3, 4, 15000)), 400))},
          {"PNG", png(rgb)},
          {"interlaced PNG", png(rgb, {.interlaced = true})},
          {"TIFF", tiff(rgb, {.planes = true})},
          {"LZW TIFF", tiff(rgb, {.tags = {{TIFFTAG_COMPRESSION, COMPRESSION_LZW}}, .tiled = true})},
          {"palette TIFF", tiff(pixels(1, {0x01}), {.tags = {{TIFFTAG_BITSPERSAMPLE, 4},
                                                             {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_PALETTE}},
                                                    .width = 2,
                                                    .palette = {{1, 2, 3}, {4, 5, 6}}})},
          {"lossless WebP", webp(rgb)},
          {"lossy WebP", webp(rgb, 80)},
          {"BMP", bmp({1, 2, 24, 0, "", "", "abc.def."})},
          {"run-length BMP", bmp({3, 2, 8, 1, "", greys, bytes({0, 3, 1, 0, 1, 0, 0, 0, 3, 1, 0, 1})})},
          {"binary PGM", "P5\n# note\n2 2\n1023\n\1a\2b\3c\1d"},
          {"plain PPM", "P3\n2 1\n255\n1 22 133 4 55 166\n"}};
}

std::string tiff_header(const std::map<int, int>& tags) {
  std::string file = "II*\0"s + little_endian(8) + little_endian(tags.size(), 2);
  for (const auto& [tag, value] : tags) {
    file += little_endian(tag, 2) + little_endian(TIFF_LONG, 2) + little_endian(1) + little_endian(value);
  }
  return file + little_endian(0);
}

TEST(BadFiles, EveryPrefixIsCalledTruncatedOrGivesTheSamePixels) {
  // Anything shorter may not hold the format's signature.
  constexpr std::size_t kLongestSignature = 12;
  for (const auto& [name, file] : small_files()) {
    const cv::Mat whole = overview_of(file);
    for (std::size_t length = 0; length < file.size(); ++length) {
      try {
        ASSERT_TRUE(same(overview_of(file.substr(0, length)), whole)) << name << " cut to " << length;
      } catch (const Error& error) {
        const std::string message = error.what();
        ASSERT_TRUE(length < kLongestSignature || message.find("truncated") != std::string::npos)
            << name << " cut to " << length << ": " << message;
      }
    }
  }
}

TEST(BadFiles, AFileGivesThePixelsOfItsBytesOrIsCalledTruncatedIfItShrinksWhileOpen) {
  const ScratchFolder folder;
  for (const auto& [name, content] : small_files()) {
    const auto file = folder.write("picture", content);
    EXPECT_TRUE(same(Image::read(file).picture().overview().pixels, overview_of(content))) << name;
    const Source source = Source::open(file);
    resize_file(file, content.size() - 6);
    EXPECT_TRUE(throws([&] { decode_image(source, "picture"); }, ErrorCode::invalid_image, "truncated"))
        << name;
  }
}

TEST(BadFiles, ChangedBytesGiveAPictureOrAnErrorAndPrintNothing) {
  const auto files = small_files();
  cv::RNG random(1);
  testing::internal::CaptureStderr();
  for (const auto& [name, file] : files) {
    for (int trial = 0; trial < 150; ++trial) {
      std::string changed = file;
      changed[random(file.size())] ^= static_cast<char>(1 << random(8));
      try {
        decode(changed);
      } catch (const Error& error) {
        EXPECT_TRUE(std::string_view(error.what()).starts_with("sample: ")) << name;
      }
    }
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(BadFiles, TheMessageNamesTheFileAndTheCause) {
  const ScratchFolder folder;
  const auto is_reported = [&](std::string_view content, const std::string& cause) {
    return throws([&] { Image::read(folder.write("a.jpg", content)); }, ErrorCode::invalid_image,
                  "a.jpg: " + cause);
  };
  EXPECT_TRUE(
      throws([&] { Image::read(folder / "a.jpg"); }, ErrorCode::unreadable_file, "a.jpg: cannot read"));
  EXPECT_TRUE(is_reported("", "the file is empty"));
  EXPECT_TRUE(is_reported("hand,palm\n", "not an image"));
  EXPECT_TRUE(is_reported(jpeg(ramps({64, 64})).substr(0, 700), "the JPEG data is truncated"));
  EXPECT_TRUE(is_reported("\0\0\0\030ftypheic"s, "HEIC is not supported. Save the picture as PNG or JPEG."));
  EXPECT_TRUE(is_reported("GIF89a", "GIF is not supported"));
  EXPECT_TRUE(is_reported("%PDF-1.7", "PDF is not supported"));
}

TEST(BadFiles, OverAHundredMegapixelsIsRefusedFromTheHeader) {
  const cv::Mat rgb = noise({8, 8}, CV_8UC3);
  const auto huge_jpeg = [&](std::uint8_t high_byte) {
    std::string file = jpeg(rgb);
    return file.replace(file.find("\xFF\xC0") + 5, 4, bytes({high_byte, 255, high_byte, 255}));
  };
  const std::vector<std::string> files = {
      huge_jpeg(40),
      huge_jpeg(255),
      "\x89PNG\r\n\x1A\n\0\0\0\rIHDR"s +
          bytes({0, 0, 0x4E, 0x20, 0, 0, 0x4E, 0x20, 8, 0, 0, 0, 0, 0xC6, 0x1B, 0x19, 0xE5}),
      tiff_header({{TIFFTAG_IMAGEWIDTH, 20000},
                   {TIFFTAG_IMAGELENGTH, 20000},
                   {TIFFTAG_STRIPOFFSETS, 8},
                   {TIFFTAG_STRIPBYTECOUNTS, 1}}),
      webp(rgb).replace(21, 4, little_endian(0x0FFFFFFF)),
      bmp({20000, -20000, 24}),
      bmp({0x7FFFFFFF, 0x7FFFFFFF, 24}),
      "P5 10001 10000 255 "};
  for (const std::string& file : files) {
    EXPECT_TRUE(is_refused(file, "100 megapixels", ErrorCode::too_large)) << file.substr(0, 2);
  }
  EXPECT_TRUE(is_refused("P5 10000 10000 255 ", "truncated"));
}

TEST(BadFiles, AThinPictureHoldsNoHandAndAThinnerIsAnError) {
  const auto grey = [](int width, int height) {
    return "P5 " + std::to_string(width) + " " + std::to_string(height) + " 255 " +
           std::string(static_cast<std::size_t>(width) * height, 'x');
  };
  for (const std::string& file : {grey(10'000, 1), grey(3, 30'000), grey(70'000, 7)})
    EXPECT_FALSE(inspect({Trait::palm, Image::decode(std::as_bytes(std::span(file)))}).usable());
  EXPECT_TRUE(is_refused(grey(40'000, 1), "too thin"));
  EXPECT_TRUE(is_refused(grey(1, 10'001), "too thin"));
}

TEST(BadFiles, HugeTilesOverAThinPictureAreRefused) {
  EXPECT_TRUE(is_refused(tiff_header({{TIFFTAG_IMAGEWIDTH, 1},
                                      {TIFFTAG_IMAGELENGTH, 1600},
                                      {TIFFTAG_TILEWIDTH, 1 << 20},
                                      {TIFFTAG_TILELENGTH, 16},
                                      {TIFFTAG_TILEOFFSETS, 8},
                                      {TIFFTAG_TILEBYTECOUNTS, 1}}),
                         "tiles reach far beyond"));
}

}  // namespace
}  // namespace thenar::test
