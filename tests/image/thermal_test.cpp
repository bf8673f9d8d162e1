#include <gtest/gtest.h>
#include <tiff.h>

#include <algorithm>
#include <limits>
#include <opencv2/imgproc.hpp>

#include "image/encoders.hpp"
#include "image/samples.hpp"

namespace thenar::test {
namespace {

using Raw = FlirOptions::Raw;
using Word = std::uint16_t;

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

cv::Mat celsius_of(std::string_view file) { return decode(file).picture().temperatures(); }

// A warm mound on a plain background, from 0 to about 1, with a sensor's noise.
cv::Mat1f mound(cv::Size size) {
  cv::Mat1f heat(size, 0.05F);
  cv::ellipse(heat, size / 2, size / 3, 20, 0, 360, 0.7, cv::FILLED);
  cv::ellipse(heat, size / 2, size / 6, 70, 0, 360, 0.95, cv::FILLED);
  cv::GaussianBlur(heat, heat, {}, size.width / 40.0);
  cv::Mat1f grain(size);
  cv::RNG(1).fill(grain, cv::RNG::NORMAL, 0, 0.01);
  return heat + grain;
}

cv::Mat scaled(const cv::Mat& values, int type, double gain, double offset = 0) {
  cv::Mat result;
  values.convertTo(result, type, gain, offset);
  return result;
}

std::string radiometric(const cv::Mat1w& counts, const FlirOptions& options = {}) {
  return flir_jpeg(flir_segments(flir_container(counts, options)));
}

// The expected values of the next two tests are those that FLIR Tools exports for these counts and constants.
TEST(Flir, EveryEncodingOfTheRawDataGivesTheMakersTemperatures) {
  const cv::Mat counts = pixels<Word>(2, {13046, 13046, 16736, 16736});
  for (const bool big_endian : {false, true}) {
    for (const Raw raw : {Raw::words, Raw::swapped_png}) {
      const Image image = decode(radiometric(counts, {raw, big_endian}));
      EXPECT_TRUE(
          same(image.picture().temperatures(), pixels(2, {-10.245F, -10.245F, 14.964F, 14.964F}), 0.001));
      EXPECT_TRUE(same(image.picture().overview().pixels, pixels<Word>(2, {26290, 26290, 28811, 28811}), 1));
    }
  }
}

TEST(Flir, TheFilesOwnPlanckConstantsAreUsed) {
  const FlirOptions i7 = {
      .fields = {{0x28, 293.15F}, {0x58, 16327.723F}, {0x5C, 1424.8F}, {0x60, 1.35F}, {0x30C, 0.02315835F}},
      .planck_offset = -6872};
  EXPECT_TRUE(same(celsius_of(radiometric(pixels<Word>(2, {11350, 12679}), i7)), pixels(2, {7.248F, 23.228F}),
                   0.001));
}

TEST(Flir, AWindowAndAStatedTransmissionAreAllowedFor) {
  // Skin at 33 °C that reflects 10 °C, through air at 25 °C that passes 0.9 and a window at 40 °C that passes
  // 0.8: 6233 + 0.8 × (0.9 × (0.95 × S33 + 0.05 × S10) + 0.1 × S25) + 0.2 × S40 counts.
  const FlirOptions options = {
      .fields = {{0x28, 283.15F}, {0x2C, 298.15F}, {0x30, 313.15F}, {0x34, 0.8F}, {0x38, 0.9F}}};
  EXPECT_TRUE(same(celsius_of(radiometric(pixels<Word>(1, {20197}), options)), pixels(1, {33.0F}), 0.01));
}

TEST(Flir, APngInTheStandardByteOrderAndPercentHumidityChangeNothing) {
  const cv::Mat counts = scaled(mound({40, 30}), CV_16U, 2000, 17000);
  const cv::Mat expected = celsius_of(radiometric(counts));
  EXPECT_TRUE(same(celsius_of(radiometric(counts, {Raw::png})), expected));
  EXPECT_TRUE(same(celsius_of(radiometric(counts, {.fields = {{0x3C, 50}}})), expected));
}

TEST(Flir, NothingIsColderThanMinusForty) {
  EXPECT_TRUE(same(celsius_of(radiometric(pixels<Word>(2, {0, 8118}))), pixels(2, {-40.0F, -40.0F})));
}

TEST(Flir, SegmentsAreJoinedByNumberAndNoneMayBeMissing) {
  const cv::Mat counts = scaled(mound({40, 30}), CV_16U, 2000, 17000);
  auto segments = flir_segments(flir_container(counts), 1000);
  std::ranges::reverse(segments);
  EXPECT_TRUE(same(celsius_of(flir_jpeg(segments)), celsius_of(radiometric(counts))));
  segments[1] = segments[2];
  EXPECT_TRUE(is_refused(flir_jpeg(segments), "wrongly numbered"));
  segments.erase(segments.begin() + 1);
  EXPECT_TRUE(is_refused(flir_jpeg(segments), "segments is missing"));
}

TEST(Flir, DamagedRawDataIsAnErrorAndNeverTheVisiblePicture) {
  const cv::Mat1w counts(4, 4, 17000);
  for (const Raw raw : {Raw::words, Raw::swapped_png}) {
    const std::string container = flir_container(counts, {raw});
    for (std::size_t length = 1; length < container.size(); length += 7) {
      ASSERT_TRUE(is_refused(flir_jpeg(flir_segments(container.substr(0, length))), "FLIR")) << length;
    }
  }
  std::string container = flir_container(counts, {Raw::swapped_png});
  container[container.find("IDAT") + 8] ^= 1;
  EXPECT_TRUE(is_refused(flir_jpeg(flir_segments(container)), "damaged"));
  const std::vector<std::tuple<int, float, std::string>> faults = {
      {0x20, 0, "emissivity"}, {0x24, -1, "distance"}, {0x28, kNan, "surroundings"},   {0x34, 1.5F, "window"},
      {0x58, 0, "Planck"},     {0x60, kNan, "Planck"}, {0x60, -1e6F, "no temperature"}};
  for (const auto& [offset, value, words] : faults) {
    EXPECT_TRUE(is_refused(radiometric(counts, {.fields = {{offset, value}}}), words)) << words;
  }
}

TEST(Flir, AHugeRawPictureIsRefusedFromItsHeader) {
  std::string container = flir_container(cv::Mat1w(1, 1, 17000));
  container.replace(container.size() - 32, 4, little_endian(0x10001000));
  EXPECT_TRUE(is_refused(flir_jpeg(flir_segments(container)), "6 megapixels", ErrorCode::too_large));
}

const cv::Size kLepton(160, 120);

cv::Mat1w warm_frame(cv::Size size = kLepton) { return scaled(mound(size), CV_16U, 1200, 29500); }

std::string words_of(const cv::Mat1w& frame, bool big_endian) {
  std::string file;
  for (const Word word : frame) file += little_endian(big_endian ? word << 8 | word >> 8 : word, 2);
  return file;
}

// The frame by every way that it can arrive.
std::vector<Image> images_of(const cv::Mat1w& frame) {
  const std::string native = words_of(frame, false);
  const std::string pgm = cv::format("P5 %d %d 65535 ", frame.cols, frame.rows) + words_of(frame, true);
  return {Image::from_pixels({std::as_bytes(std::span(native)), PixelFormat::grey16, frame.cols, frame.rows}),
          decode(png(frame)),
          decode(tiff(frame)),
          decode(pgm),
          decode(native),
          decode(words_of(frame, true))};
}

cv::Mat1w telemetry(int rows, int width, bool in_hundredths = true) {
  cv::Mat1w words(1, rows * width, Word{0});
  words(0) = 14;      // Revision.
  words(1) = 54321;   // Uptime.
  words(24) = 30415;  // The sensor's own temperature.
  words(99) = 8192;   // Emissivity.
  words(208) = 1;     // Linear in temperature.
  words(209) = in_hundredths;
  return words.reshape(1, rows);
}

cv::Mat1w stacked(const cv::Mat& top, const cv::Mat& bottom) {
  cv::Mat both;
  cv::vconcat(top, bottom, both);
  return both;
}

TEST(Lepton, AFrameIsTheSameWithTelemetryAboveBelowOrAbsent) {
  for (const auto& [size, rows] : {std::pair(kLepton, 2), {kLepton / 2, 3}}) {
    const cv::Mat1w scene = warm_frame(size);
    const cv::Mat1w extra = telemetry(rows, size.width);
    for (const cv::Mat1w& frame : {scene, stacked(extra, scene), stacked(scene, extra)}) {
      for (const Image& image : images_of(frame)) {
        EXPECT_TRUE(same(image.picture().luma(1).pixels, scene));
        EXPECT_TRUE(same(image.picture().temperatures(), scaled(scene, CV_32F, 0.01, -273.15), 1e-4));
      }
    }
  }
}

TEST(Lepton, TelemetryTellsOfTenthsOfAKelvin) {
  const cv::Mat frame = stacked(cv::Mat1w(kLepton, 3063), telemetry(2, 160, false));
  EXPECT_TRUE(same(celsius_of(png(frame)), cv::Mat1f(kLepton, 33.15F), 1e-4));
}

TEST(Lepton, RowsOfSceneAreNotTakenForTelemetry) {
  EXPECT_EQ(decode(png(warm_frame({160, 122}))).height(), 122);
}

TEST(Lepton, ADeadPixelTakesTheMeanOfItsNeighbours) {
  cv::Mat1w frame(kLepton, 30315);
  frame(0, 0) = 0;
  frame(50, 60) = 65535;
  EXPECT_TRUE(same(celsius_of(png(frame)), cv::Mat1f(kLepton, 30.0F), 1e-4));
}

TEST(DeepGrey, LevelsThatCannotBeCentikelvinAreNotTemperatures) {
  const cv::Mat heat = mound(kLepton);
  const cv::Mat dull = scaled(heat, CV_8U, 30, 110);
  for (const cv::Mat& levels : {scaled(heat, CV_16U, 600, 8000), scaled(heat, CV_16U, 35000, 25000),
                                scaled(dull, CV_16U, 257), scaled(dull, CV_16U, 256)}) {
    const Image image = decode(png(levels));
    EXPECT_TRUE(image.picture().temperatures().empty());
    EXPECT_TRUE(same(image.picture().luma(1).pixels, levels));
  }
  EXPECT_TRUE(
      celsius_of(tiff(scaled(heat, CV_16S, 300), {.tags = {{TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_INT}}}))
          .empty());
  EXPECT_TRUE(is_refused(words_of(noise(kLepton, CV_16UC1), false), "not an image"));
}

std::string float_tiff(const cv::Mat& values, TiffOptions options = {}) {
  options.tags[TIFFTAG_SAMPLEFORMAT] = SAMPLEFORMAT_IEEEFP;
  return tiff(values, options);
}

TEST(FloatTiff, CelsiusIsExactInEveryLayoutAndKelvinIsConverted) {
  const cv::Mat celsius = scaled(mound({37, 21}), CV_32F, 12, 22);
  const TiffOptions packed = {
      .tags = {{TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE}, {TIFFTAG_PREDICTOR, 3}}};
  for (const TiffOptions& layout : {TiffOptions{}, {.tiled = true}, {.mode = "wb"}, packed}) {
    EXPECT_TRUE(same(celsius_of(float_tiff(celsius, layout)), celsius));
  }
  EXPECT_TRUE(same(celsius_of(float_tiff(scaled(celsius, CV_64F, 1, 273.15))), celsius, 1e-4));
}

TEST(FloatTiff, MissingPixelsTakeTheirNeighboursMeanOrElseTheColdestValue) {
  const float infinity = std::numeric_limits<float>::infinity();
  const cv::Mat holes = pixels(1, {20.5F, kNan, 30.5F, infinity, kNan, -9999.0F, 25.0F});
  EXPECT_TRUE(
      same(celsius_of(float_tiff(holes)), pixels(1, {20.5F, 25.5F, 30.5F, 30.5F, 20.5F, 25.0F, 25.0F})));
  EXPECT_TRUE(is_refused(float_tiff(pixels(1, {kNan})), "no pixel holds a reading"));
}

TEST(FloatTiff, FractionsOfWhiteAreLevels) {
  const Image image = decode(float_tiff(pixels(1, {0.0F, 0.2F, 1.0F})));
  EXPECT_TRUE(image.picture().temperatures().empty());
  EXPECT_TRUE(same(image.picture().overview().pixels, pixels<Word>(1, {0, 13107, 65535})));
}

TEST(FloatTiff, ColourIsRefusedByName) {
  EXPECT_TRUE(is_refused(float_tiff(pixels(1, {cv::Vec3f(1, 2, 3)})), "floating-point"));
}

// 256 colours along straight lines between the given ones.
std::vector<cv::Vec3b> palette_through(const std::vector<cv::Vec3b>& colours) {
  std::vector<cv::Vec3b> palette(256);
  for (int i = 0; i < 256; ++i) {
    const int place = i * static_cast<int>(colours.size() - 1);
    const double share = place % 256 / 256.0;
    cv::addWeighted(colours[place / 256], 1 - share, colours[place / 256 + 1], share, 0, palette[i]);
  }
  return palette;
}

cv::Mat painted_mound(const std::vector<cv::Vec3b>& colours) {
  return overview_of(png(scaled(mound({320, 240}), CV_8U, 255), {.palette = palette_through(colours)}));
}

// How many of a PNG and a JPEG of these pixels are called false colour.
int count_false_colour(const cv::Mat& rgb) {
  return decode(png(rgb)).picture().is_false_colour() + decode(jpeg(rgb)).picture().is_false_colour();
}

TEST(FalseColour, ThermalPalettesAreRecognised) {
  const std::map<std::string, std::vector<cv::Vec3b>> palettes = {
      {"iron", {{0, 0, 20}, {90, 0, 150}, {200, 30, 130}, {240, 110, 10}, {255, 200, 0}, {255, 255, 240}}},
      {"rainbow", {{0, 0, 140}, {0, 0, 255}, {0, 255, 255}, {255, 255, 0}, {255, 0, 0}, {140, 0, 0}}},
      {"arctic",
       {{10, 10, 150}, {30, 110, 250}, {60, 230, 250}, {95, 95, 95}, {250, 120, 0}, {255, 230, 90}}},
      {"dark half of magma", {{0, 0, 4}, {81, 18, 124}, {170, 50, 122}}},
      {"glowing", {{0, 0, 0}, {255, 0, 0}, {255, 255, 0}, {255, 255, 255}}},
      {"blue to red", {{0, 0, 255}, {255, 255, 255}, {255, 0, 0}}},
      {"cold end of blue to red", {{70, 70, 255}, {220, 220, 255}}},
      {"middle of a spectrum", {{100, 190, 165}, {230, 245, 150}, {254, 230, 150}}},
      {"teal to brown", {{0, 60, 50}, {90, 180, 170}, {245, 245, 245}, {200, 150, 70}, {85, 50, 5}}}};
  for (const auto& [name, colours] : palettes)
    EXPECT_EQ(count_false_colour(painted_mound(colours)), 2) << name;
}

TEST(FalseColour, GreyAndTintsAreNot) {
  const std::map<std::string, std::vector<cv::Vec3b>> tints = {
      {"black hot", {{255, 255, 255}, {0, 0, 0}}},
      {"near-infrared on a colour sensor", {{0, 0, 0}, {150, 70, 170}, {255, 150, 255}, {255, 255, 255}}},
      {"sepia", {{0, 0, 0}, {160, 120, 80}, {255, 240, 210}}},
      {"red lamp", {{0, 0, 0}, {255, 20, 20}}}};
  for (const auto& [name, colours] : tints) EXPECT_EQ(count_false_colour(painted_mound(colours)), 0) << name;
}

TEST(FalseColour, SkinIsNot) {
  const std::map<std::string, std::vector<cv::Vec3b>> scenes = {
      {"on black", {{5, 5, 8}, {130, 80, 60}, {235, 180, 150}}},
      {"on white", {{240, 240, 240}, {220, 160, 130}, {150, 90, 70}}},
      {"in warm light", {{255, 255, 190}, {245, 175, 120}, {190, 100, 70}}},
      {"on blue", {{20, 60, 200}, {190, 130, 105}, {225, 170, 140}}}};
  // Skin is blotched: its colours stray from any one curve by three levels or more.
  cv::Mat3f blotches(8, 10);
  cv::RNG(1).fill(blotches, cv::RNG::NORMAL, 0, 4);
  cv::resize(blotches, blotches, {320, 240}, 0, 0, cv::INTER_CUBIC);
  for (const auto& [name, colours] : scenes) {
    cv::Mat rgb;
    cv::add(painted_mound(colours), blotches, rgb, cv::noArray(), CV_8U);
    EXPECT_EQ(count_false_colour(rgb), 0) << name;
  }
}

TEST(FalseColour, TheSmallestPicturesCanBeJudged) {
  for (int side = 1; side < 14; ++side)
    EXPECT_EQ(count_false_colour(cv::Mat3b(side, 300, {200, 150, 120})), 0);
}

}  // namespace
}  // namespace thenar::test
