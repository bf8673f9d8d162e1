#include "image/picture.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <future>
#include <opencv2/imgproc.hpp>

#include "image/encoders.hpp"
#include "image/samples.hpp"
#include "support/simd_targets.hpp"

namespace thenar::test {
namespace {

cv::Mat block_means(const cv::Mat& pixels, int side) {
  const cv::Size size(pixels.cols / side, pixels.rows / side);
  cv::Mat means;
  cv::resize(pixels(cv::Rect({}, size * side)), means, size, 0, 0, cv::INTER_AREA);
  return means;
}

cv::Mat converted(const cv::Mat& pixels, cv::ColorConversionCodes code) {
  cv::Mat result;
  cv::cvtColor(pixels, result, code);
  return result;
}

Image frame(const cv::Mat& bytes, PixelFormat format, cv::Size size, std::size_t stride = 0) {
  return Image::from_pixels(
      {std::as_bytes(std::span(bytes.datastart, bytes.dataend)), format, size.width, size.height, stride});
}

TEST(Picture, TheOverviewKeepsItsLongerSideAt320OrMore) {
  const std::vector<std::pair<cv::Size, int>> cases = {{{1, 1}, 1},       {{639, 480}, 1},  {{480, 640}, 2},
                                                       {{1600, 1200}, 4}, {{5120, 40}, 16}, {{5120, 3}, 2}};
  for (const auto& [size, reduction] : cases) {
    const cv::Mat grey = noise(size, CV_8UC1);
    const Picture picture(grey);
    EXPECT_EQ(picture.overview().reduction, reduction);
    EXPECT_TRUE(same(picture.overview().pixels, block_means(grey, reduction), 1)) << size;
  }
}

TEST(Picture, EveryVectorTargetGivesTheSameMeansAndLuma) {
  for (const cv::Size size : {cv::Size(641, 5), {1343, 11}, {2599, 17}, {5183, 33}, {10301, 32}}) {
    cv::Mat rgb = noise(size, CV_8UC3);
    rgb.colRange(0, 64) = cv::Scalar::all(255);  // The largest sums.
    const Picture best(rgb);
    EXPECT_TRUE(same(best.overview().pixels, block_means(rgb, best.overview().reduction), 1)) << size;
    EXPECT_TRUE(same(best.luma(1).pixels, converted(rgb, cv::COLOR_RGB2GRAY), 1)) << size;
    on_every_target([&] {
      for (const Image& image : {frame(rgb, PixelFormat::rgb, size),
                                 frame(converted(rgb, cv::COLOR_RGB2BGR), PixelFormat::bgr, size),
                                 frame(converted(rgb, cv::COLOR_RGB2RGBA), PixelFormat::rgba, size)}) {
        EXPECT_TRUE(same(image.picture().overview().pixels, best.overview().pixels));
        EXPECT_TRUE(same(image.picture().luma(1).pixels, best.luma(1).pixels));
      }
    });
  }
}

TEST(Picture, AJpegGivesTheCoarsestLumaAllowed) {
  const cv::Mat rgb = ramps({5131, 203});
  const cv::Mat luma = converted(rgb, cv::COLOR_RGB2GRAY);
  const Image image = decode(jpeg(rgb));
  EXPECT_TRUE(same(image.picture().overview().pixels, block_means(rgb, 16), 5));
  for (const auto& [allowed, reduction] : {std::pair(0, 1), {1, 1}, {3, 2}, {4, 4}, {15, 8}, {99, 16}}) {
    const Level level = image.picture().luma(allowed);
    EXPECT_EQ(level.reduction, reduction);
    EXPECT_TRUE(same(level.pixels, block_means(luma, reduction), 2)) << allowed;
  }
}

TEST(Picture, ManyThreadsMayAskForLumaAtOnce) {
  const Image image = decode(jpeg(noise({700, 64}, CV_8UC3)));
  std::vector<std::future<Level>> levels(4);
  for (auto& level : levels)
    level = std::async(std::launch::async, [image] { return image.picture().luma(1); });
  for (auto& level : levels) EXPECT_TRUE(same(level.get().pixels, image.picture().luma(1).pixels));
}

TEST(Frame, StrideAndAlignmentChangeNothingAndNoByteMayBeMissing) {
  const std::vector<std::pair<PixelFormat, int>> formats = {
      {PixelFormat::grey, 1}, {PixelFormat::grey16, 2}, {PixelFormat::rgb, 3},  {PixelFormat::bgr, 3},
      {PixelFormat::rgba, 4}, {PixelFormat::yuyv, 2},   {PixelFormat::uyvy, 2}, {PixelFormat::nv12, 1}};
  EXPECT_TRUE(rc::check([&] {
    const auto between = [](int least, int most) {
      return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
    };
    const auto [format, bytes_per_pixel] = formats[between(0, 7)];
    const bool is_yuv = format >= PixelFormat::yuyv;
    const cv::Size size(is_yuv ? 2 * between(1, 700) : between(1, 1400), between(1, 9));
    const int rows = size.height + (format == PixelFormat::nv12 ? (size.height + 1) / 2 : 0);
    const cv::Mat packed = noise({size.width * bytes_per_pixel, rows}, CV_8UC1);

    const std::size_t stride = packed.cols + between(0, 9);
    const int offset = between(0, 3);
    std::vector<std::byte> memory(offset + stride * (rows - 1) + packed.cols);
    packed.copyTo(cv::Mat(packed.size(), CV_8UC1, &memory[offset], stride));
    PixelBuffer buffer = {std::span(memory).subspan(offset), format, size.width, size.height, stride};
    const Image padded = Image::from_pixels(buffer);
    std::ranges::fill(memory, std::byte{});  // The image must not depend on it any more.

    const Image expected = frame(packed, format, size);
    RC_ASSERT(padded.picture().size() == size);
    RC_ASSERT(
        static_cast<bool>(same(padded.picture().overview().pixels, expected.picture().overview().pixels)));
    RC_ASSERT(static_cast<bool>(same(padded.picture().luma(1).pixels, expected.picture().luma(1).pixels)));
    buffer.bytes = buffer.bytes.first(buffer.bytes.size() - 1);
    RC_ASSERT(static_cast<bool>(
        throws([&] { Image::from_pixels(buffer); }, ErrorCode::invalid_argument, "too few")));
  }));
}

TEST(Frame, SmallFramesKeepTheirSamples) {
  const auto overview = [](const cv::Mat& one_pixel, PixelFormat format) {
    return frame(one_pixel, format, {1, 1}).picture().overview().pixels;
  };
  const cv::Mat rgb = pixels(1, {cv::Vec3b(1, 2, 3)});
  EXPECT_TRUE(same(overview(rgb, PixelFormat::rgb), rgb));
  EXPECT_TRUE(same(overview(pixels(1, {3, 2, 1}), PixelFormat::bgr), rgb));
  EXPECT_TRUE(same(overview(pixels(1, {1, 2, 3, 0}), PixelFormat::rgba), rgb));
  const cv::Mat deep = pixels<std::uint16_t>(1, {30123});
  EXPECT_TRUE(same(overview(deep, PixelFormat::grey16), deep));
}

TEST(Frame, YuvKeepsItsLumaAndGivesBt601Colour) {
  // The 75% yellow of the standard colour bars is Y 162, U 44, V 142.
  for (const cv::Size size : {cv::Size(2, 1), {6, 3}, {642, 5}, {1282, 9}}) {
    const cv::Mat luma(size, CV_8UC1, 162);
    const cv::Mat chroma = cv::repeat(pixels(1, {44, 142}), (size.height + 1) / 2, size.width / 2);
    cv::Mat nv12;
    cv::vconcat(luma, chroma, nv12);
    for (const Image& image : {frame(cv::repeat(pixels(1, {162, 44, 162, 142}), size.height, size.width / 2),
                                     PixelFormat::yuyv, size),
                               frame(cv::repeat(pixels(1, {44, 162, 142, 162}), size.height, size.width / 2),
                                     PixelFormat::uyvy, size),
                               frame(nv12, PixelFormat::nv12, size)}) {
      const Level coarse = image.picture().luma(4);
      EXPECT_TRUE(same(image.picture().luma(1).pixels, luma));
      EXPECT_TRUE(same(coarse.pixels, block_means(luma, coarse.reduction)));
      EXPECT_TRUE(same(image.picture().overview().pixels, cv::Mat3b(coarse.pixels.size(), {191, 191, 0}), 2));
    }
  }
}

TEST(Frame, Nv12OfOddWidthHasWiderChromaRows) {
  const Image image = frame(pixels(1, {16, 126, 235, 128, 128, 128, 128}), PixelFormat::nv12, {3, 1});
  EXPECT_TRUE(same(image.picture().overview().pixels,
                   pixels(1, {cv::Vec3b(), cv::Vec3b::all(128), cv::Vec3b::all(255)})));
}

TEST(Frame, MjpegNeedsNoHuffmanTablesAndMayBePadded) {
  const cv::Mat rgb = ramps({48, 32});
  const std::string bare = jpeg(rgb, {.huffman_tables = false}) + std::string(99, 0);
  ASSERT_EQ(bare.find("\xFF\xC4"), std::string::npos);
  const Image image = Image::from_pixels({std::as_bytes(std::span(bare)), PixelFormat::mjpeg});
  EXPECT_TRUE(same(image.picture().overview().pixels, overview_of(jpeg(rgb))));
}

TEST(Frame, FloatsMeanWhatTheirFormatSays) {
  const auto floats = [](const cv::Mat1f& row, PixelFormat format) { return frame(row, format, row.size()); };
  const Image levels = floats(cv::Mat1f({1, 3}, {0, 0.2F, 1}), PixelFormat::grey_float);
  EXPECT_TRUE(same(levels.picture().overview().pixels, cv::Mat1w({1, 3}, {0, 13107, 65535})));
  // In a file, the first would be taken for levels and the second for °F.
  for (const float degrees : {0.5F, 90.0F}) {
    const Image heat = floats(cv::Mat1f({1, 3}, {degrees, NAN, degrees}), PixelFormat::celsius);
    EXPECT_TRUE(same(heat.picture().temperatures(), cv::Mat1f(1, 3, degrees)));
  }
  for (const float stray : {-0.1F, 255.0F, NAN}) {
    EXPECT_TRUE(throws([&] { floats(cv::Mat1f({1, 2}, {0, stray}), PixelFormat::grey_float); },
                       ErrorCode::invalid_image, "from 0 to 1"));
  }
  EXPECT_TRUE(
      throws([&] { floats(cv::Mat1f(1, 2, 305), PixelFormat::celsius); }, ErrorCode::invalid_image, "305"));
}

TEST(Frame, DeepColourIsRoundedToBytes) {
  const cv::Mat deep(1, 1, CV_16UC3, cv::Scalar(257, 2 * 257 + 128, 65535));
  EXPECT_TRUE(same(frame(deep, PixelFormat::rgb16, {1, 1}).picture().overview().pixels,
                   pixels(1, {1, 2, 255}).reshape(3)));
}

TEST(Frame, ADescriptionThatCannotBeTrueIsAnError) {
  const cv::Mat memory = noise({64, 1}, CV_8UC1);
  const auto is_wrong = [&](PixelFormat format, cv::Size size, std::size_t stride, std::string_view words,
                            ErrorCode code = ErrorCode::invalid_argument) {
    return throws([&] { frame(memory, format, size, stride); }, code, words);
  };
  EXPECT_TRUE(is_wrong(PixelFormat::grey, {0, 4}, 0, "positive"));
  EXPECT_TRUE(is_wrong(PixelFormat::grey, {4, -4}, 0, "positive"));
  EXPECT_TRUE(is_wrong(PixelFormat::rgb, {4, 4}, 11, "a row takes 12"));
  EXPECT_TRUE(is_wrong(PixelFormat::grey, {4, 3}, std::size_t{1} << 63, "too few"));
  EXPECT_TRUE(is_wrong(PixelFormat::nv12, {4, 1}, SIZE_MAX, "too few"));
  EXPECT_TRUE(is_wrong(PixelFormat::yuyv, {3, 2}, 0, "even width"));
  EXPECT_TRUE(is_wrong(PixelFormat::grey, {20000, 20000}, 0, "megapixels", ErrorCode::too_large));
  EXPECT_TRUE(is_wrong(PixelFormat::mjpeg, {}, 0, "not a JPEG", ErrorCode::invalid_image));
}

}  // namespace
}  // namespace thenar::test
