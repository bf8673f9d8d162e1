#include <gtest/gtest.h>
#include <tiff.h>
#include <zlib.h>

#include <fstream>

#include "image/encoders.hpp"
#include "image/samples.hpp"
#include "image/write.hpp"
#include "support/scratch_folder.hpp"

namespace thenar::test {
namespace {

using namespace std::string_literals;
using Rgb = cv::Vec3b;
using Rgba = cv::Vec4b;
using Deep = std::uint16_t;

// Not a whole number of blocks, tiles or words in either direction.
const cv::Size kOddSize(37, 21);

const Rgb kRed(255, 0, 0);
const Rgb kGreen(0, 255, 0);
const Rgb kBlue(0, 0, 255);

TEST(Jpeg, BaselineAndProgressiveGiveGreyAndColour) {
  const cv::Mat rgb = ramps({99, 70});
  cv::Mat grey;
  cv::extractChannel(rgb, grey, 0);
  for (const bool progressive : {false, true}) {
    EXPECT_TRUE(same(overview_of(jpeg(rgb, {.progressive = progressive})), rgb, 6));
    EXPECT_TRUE(same(overview_of(jpeg(grey, {.progressive = progressive})), grey, 2));
  }
}

TEST(Jpeg, ProgressiveGivesExactlyThePixelsOfBaseline) {
  // At this quality, noise has coefficients far beyond a byte.
  for (const int type : {CV_8UC1, CV_8UC3, CV_8UC4}) {
    const cv::Mat original = noise({651, 43}, type) > 127;
    const Image baseline = decode(jpeg(original));
    const Image progressive = decode(jpeg(original, {.progressive = true}));
    EXPECT_TRUE(same(progressive.picture().overview().pixels, baseline.picture().overview().pixels));
    EXPECT_TRUE(same(progressive.picture().luma(1).pixels, baseline.picture().luma(1).pixels));
  }
}

TEST(Jpeg, LongSegmentsArePassedOver) {
  const std::string clean = jpeg(ramps({651, 43}));
  std::string padded = clean;
  for (int i = 0; i < 10; ++i) padded.insert(2, "\xFF\xE2\xFF\xFF" + std::string(0xFFFD, '\xFF'));
  EXPECT_TRUE(same(decode(padded).picture().luma(1).pixels, decode(clean).picture().luma(1).pixels));
  EXPECT_TRUE(is_refused(padded.substr(0, 270'000), "truncated"));
}

TEST(Jpeg, InksBecomeRgb) {
  // No cyan, 60% magenta, all the yellow and 20% black.
  const Image image = decode(jpeg(cv::Mat(16, 640, CV_8UC4, cv::Scalar(255, 102, 0, 204))));
  EXPECT_TRUE(same(image.picture().overview().pixels, cv::Mat3b(8, 320, Rgb(204, 82, 0)), 1));
  EXPECT_TRUE(same(image.picture().luma(1).pixels, cv::Mat1b(16, 640, 109), 1));
}

TEST(Jpeg, EveryLevelFollowsTheExifOrientation) {
  const cv::Mat stored = ramps({1283, 402});
  for (int orientation = 1; orientation <= 8; ++orientation) {
    SCOPED_TRACE(orientation);
    const Picture expected(shown(stored, orientation));
    const Image image = decode(jpeg(stored, {.exif = exif(orientation)}));
    EXPECT_EQ(cv::Size(image.width(), image.height()), expected.size());
    EXPECT_TRUE(same(image.picture().overview().pixels, expected.overview().pixels, 5));
    EXPECT_TRUE(same(image.picture().luma(1).pixels, expected.luma(1).pixels, 2));
  }
}

TEST(Jpeg, ExifIsReadInEitherByteOrder) {
  const std::string little =
      bytes({'I', 'I', 42, 0, 8, 0, 0, 0, 1, 0, 0x12, 0x01, 3, 0, 1, 0, 0, 0, 6, 0, 0, 0});
  EXPECT_EQ(decode(jpeg(ramps(kOddSize), {.exif = little})).width(), kOddSize.height);
}

TEST(Jpeg, DamagedExifLeavesThePictureAsStored) {
  for (const std::string& block : {exif(0), exif(9), exif(6).substr(0, 15), "MM\0*\xFF\xFF\xFF\xFF"s}) {
    EXPECT_EQ(decode(jpeg(ramps(kOddSize), {.exif = block})).width(), kOddSize.width);
  }
}

TEST(Jpeg, StrayBytesAndAnUnknownJfifVersionAreHarmless) {
  const std::string clean = jpeg(ramps(kOddSize));
  std::string odd = clean;
  odd[odd.find("JFIF") + 5] = 7;
  odd.insert(odd.find("\xFF\xDB"), "stray");
  odd.insert(odd.size() - 2, std::string(40, 0));
  EXPECT_TRUE(same(overview_of(odd), overview_of(clean)));
}

TEST(Jpeg, MissingDataIsAnErrorEvenIfTheEndMarkerFollows) {
  for (const bool progressive : {false, true}) {
    const std::string file = jpeg(noise(kOddSize, CV_8UC3), {.progressive = progressive});
    EXPECT_TRUE(is_refused(file.substr(0, file.size() - 40) + "\xFF\xD9", "corrupt"));
  }
}

TEST(Jpeg, HundredsOfScansAreRefused) {
  EXPECT_TRUE(is_refused(jpeg(ramps(kOddSize), {.scan_per_coefficient = true}), "100 scans"));
}

TEST(Png, GreyDeepGreyAndColourAreExactInterlacedOrNot) {
  for (const int type : {CV_8UC1, CV_16UC1, CV_8UC3}) {
    const cv::Mat original = noise(kOddSize, type);
    EXPECT_TRUE(same(overview_of(png(original)), original));
    EXPECT_TRUE(same(overview_of(png(original, {.interlaced = true})), original));
  }
}

TEST(Png, ShallowGreyIsStretched) {
  EXPECT_TRUE(same(overview_of(png(pixels(1, {0b00011011}), {.bits = 2})), pixels(1, {0, 85, 170, 255})));
}

TEST(Png, APaletteGivesColourOrOneChannelIfItIsGrey) {
  const cv::Mat indices = pixels(1, {1, 0});
  EXPECT_TRUE(same(overview_of(png(indices, {.palette = {kRed, kBlue}})), pixels(1, {kBlue, kRed})));
  EXPECT_TRUE(same(overview_of(png(indices, {.palette = {Rgb::all(9), Rgb::all(70)}})), pixels(1, {70, 9})));
  EXPECT_TRUE(same(overview_of(png(indices, {.palette = {kRed, kBlue}, .palette_alpha = {0}})),
                   pixels(1, {kBlue, Rgb()})));
}

TEST(Png, ExifTurnsThePicture) {
  const cv::Mat stored = noise(kOddSize, CV_8UC3);
  EXPECT_TRUE(same(overview_of(png(stored, {.exif = exif(6)})), shown(stored, 6)));
}

TEST(Png, AChangedByteIsAnError) {
  const std::string file = png(pixels(2, {0, 1, 1, 0}), {.palette = {kRed, kBlue}});
  for (std::size_t place = file.find("IHDR"); place < file.find("IEND") - 4; ++place) {
    std::string changed = file;
    changed[place] ^= 1;
    EXPECT_TRUE(is_refused(changed, "the PNG data is")) << place;
  }
}

std::string png_chunk(const std::string& content) {
  const auto field = [](std::uint32_t value) { return little_endian(__builtin_bswap32(value)); };
  return field(content.size() - 4) + content +
         field(crc32(0, reinterpret_cast<const Bytef*>(content.data()), content.size()));
}

// A grey file whose rows, and then `surplus`, are deflated at `level` and cut into chunks of `step` bytes.
std::string png_in_chunks(const cv::Mat& grey, int level, std::size_t step, const std::string& surplus = "") {
  std::string rows;
  for (int y = 0; y < grey.rows; ++y) rows += '\0' + std::string(grey.ptr<char>(y), grey.cols);
  rows += surplus;
  uLongf size = compressBound(rows.size());
  std::string stream(size, 0);
  compress2(reinterpret_cast<Bytef*>(stream.data()), &size, reinterpret_cast<const Bytef*>(rows.data()),
            rows.size(), level);
  stream.resize(size);
  constexpr std::size_t kUpToPixels = 33;
  std::string file = png(grey).substr(0, kUpToPixels) + png_chunk("IDAT");
  for (std::size_t start = 0; start < size; start += step)
    file += png_chunk("IDAT" + stream.substr(start, step));
  return file + png_chunk("IDAT") + png_chunk("IEND");
}

TEST(Png, HowThePixelDataIsCutIntoChunksMakesNoDifference) {
  const cv::Mat small = noise(kOddSize, CV_8UC1) & 0x31;
  EXPECT_TRUE(same(overview_of(png_in_chunks(small, 9, 1)), small));
  const cv::Mat grey = noise({401, 350}, CV_8UC1) & 0x31;
  for (const int level : {0, 1, 9}) {
    for (const std::size_t step : {7, 8192, 1 << 20})
      EXPECT_TRUE(same(overview_of(png_in_chunks(grey, level, step)), grey)) << level << ' ' << step;
  }
}

TEST(Png, TheChecksumOfThePixelsCountsEvenInAChunkOfItsOwn) {
  std::string file = png_in_chunks(noise(kOddSize, CV_8UC1), 1, 1);
  const std::size_t last_byte = file.rfind(png_chunk("IDAT")) - 5;
  file.replace(last_byte - 8, 13, png_chunk("IDAT"s + static_cast<char>(file[last_byte] ^ 1)));
  EXPECT_TRUE(is_refused(file, "its pixels are corrupt"));
}

TEST(Png, SurplusPixelDataIsPassedOver) {
  const cv::Mat grey = noise(kOddSize, CV_8UC1);
  EXPECT_TRUE(same(overview_of(png_in_chunks(grey, 1, 100, std::string(300'000, 'x'))), grey));
}

TEST(Formats, DeepColourIsRoundedTo8Bits) {
  const cv::Mat deep = pixels(1, {cv::Vec3w(65535, 257 * 100, 200)});
  for (const std::string& file : {png(deep), tiff(deep), "P6 1 1 65535 \xFF\xFF\x64\x64\x00\xC8"s}) {
    EXPECT_TRUE(same(overview_of(file), pixels(1, {Rgb(255, 100, 1)})));
  }
}

TEST(Formats, TransparentPixelsLieOverBlack) {
  const cv::Mat rgba = pixels(1, {Rgba(200, 100, 50, 255), Rgba(200, 100, 50, 51), Rgba(200, 100, 50, 0)});
  for (const std::string& file : {png(rgba), tiff(rgba), webp(rgba)}) {
    EXPECT_TRUE(same(overview_of(file), pixels(1, {Rgb(200, 100, 50), Rgb(40, 20, 10), Rgb()})));
  }
  const cv::Mat deep_grey = pixels(1, {cv::Vec2w(60001, 65535), cv::Vec2w(60000, 13107)});
  for (const std::string& file : {png(deep_grey), tiff(deep_grey)}) {
    EXPECT_TRUE(same(overview_of(file), pixels<Deep>(1, {60001, 12000})));
  }
}

TEST(Formats, AlphaThatIsZeroEverywhereIsIgnored) {
  EXPECT_TRUE(same(overview_of(png(pixels(1, {Rgba(255, 0, 0, 0)}))), pixels(1, {kRed})));
}

// Tall enough to be read in several bands.
const cv::Size kBandedSize(701, 1603);

TEST(Formats, APictureOfSeveralBandsEqualsTheSamePixelsInMemory) {
  cv::Mat rgb = ramps(kBandedSize);
  rgb.rowRange(0, 800) = cv::Scalar::all(77);  // Colour shows only in a later band.
  const Picture expected(rgb);
  const std::string samples(rgb.ptr<char>(), 3 * rgb.total());
  std::string upward;
  for (int y = rgb.rows - 1; y >= 0; --y) {
    for (const Rgb& pixel : cv::Mat3b(rgb.row(y))) upward += bytes({pixel[2], pixel[1], pixel[0]});
    upward += '.';
  }
  const std::vector<std::string> files = {
      png(rgb),
      png(rgb, {.interlaced = true}),
      tiff(rgb),
      tiff(rgb, {.tags = {{TIFFTAG_COMPRESSION, COMPRESSION_PACKBITS}, {TIFFTAG_ROWSPERSTRIP, 1000}}}),
      tiff(rgb, {.tiled = true}),
      tiff(rgb, {.planes = true}),
      "P6 701 1603 255 " + samples,
      bmp({rgb.cols, rgb.rows, 24, 0, "", "", upward})};
  const ScratchFolder folder;
  for (const std::string& file : files) {
    SCOPED_TRACE(&file - files.data());
    for (const Image& image : {decode(file), Image::read(folder.write("picture", file))}) {
      EXPECT_TRUE(same(image.picture().overview().pixels, expected.overview().pixels));
      EXPECT_TRUE(same(image.picture().luma(1).pixels, expected.luma(1).pixels));
    }
  }
}

// Bytes that this process has asked the system for.
std::uint64_t bytes_read_so_far() {
  std::string label;
  std::uint64_t count = 0;
  std::ifstream("/proc/self/io") >> label >> count;
  return count;
}

TEST(Formats, WhatFollowsAPictureInItsFileIsNotRead) {
  if (bytes_read_so_far() == 0) GTEST_SKIP() << "this system does not count what a process reads";
  const ScratchFolder folder;
  const cv::Mat rgb = noise(kOddSize, CV_8UC3);
  for (const std::string& content :
       {jpeg(rgb), png(rgb), tiff(rgb), webp(rgb), bmp({1, 1, 24, 0, "", "", "abc."}), "P5 1 1 255 x"s}) {
    const auto file = folder.write("picture", content);
    resize_file(file, 100 << 20);
    const std::uint64_t before = bytes_read_so_far();
    EXPECT_TRUE(same(Image::read(file).picture().overview().pixels, overview_of(content)));
    EXPECT_LT(bytes_read_so_far() - before, 1 << 20) << content.substr(0, 2);
  }
}

TEST(Formats, OneColouredPixelAnywhereMakesAColourPicture) {
  for (int x = 0; x < kOddSize.width; ++x) {
    for (const Rgb& colour : {Rgb(8, 9, 9), Rgb(9, 9, 8)}) {
      cv::Mat3b rgb(kOddSize, Rgb::all(9));
      rgb(20, x) = colour;
      ASSERT_TRUE(same(overview_of(png(rgb)), rgb)) << x;
    }
  }
}

TEST(Formats, GreyOfSeveralBandsIsExactHoweverItIsStored) {
  const auto luma = [](const std::string& file) { return decode(file).picture().luma(1).pixels; };
  for (const int type : {CV_8UC1, CV_16UC1}) {
    const cv::Mat grey = noise(kBandedSize, type);
    cv::Mat rgb;
    cv::merge(std::vector{grey, grey, grey}, rgb);
    EXPECT_TRUE(same(luma(tiff(grey)), grey));
    EXPECT_TRUE(same(luma(tiff(rgb)), grey));
  }
  const cv::Mat bits = noise(kBandedSize, CV_8UC1) & 1;
  EXPECT_TRUE(same(luma(tiff(bits, {.tags = {{TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_PALETTE}},
                                    .palette = {Rgb(), Rgb::all(70)}})),
                   70 * bits));
}

TEST(Formats, WhollyTransparentBandsAboveAnOpaqueOneAreBlack) {
  cv::Mat rgba(kBandedSize, CV_8UC4, cv::Scalar(200, 10, 10, 0));
  rgba.rowRange(1500, 1600) = cv::Scalar(90, 90, 90, 255);
  cv::Mat1b expected(kBandedSize, 0);
  expected.rowRange(1500, 1600) = 90;
  const Image image = decode(tiff(rgba));
  EXPECT_TRUE(same(image.picture().luma(1).pixels, expected));
  EXPECT_EQ(image.picture().overview().pixels.channels(), 1);
}

TEST(Tiff, EveryLosslessLayoutIsExact) {
  const std::vector<TiffOptions> layouts = {
      {},
      {.tags = {{TIFFTAG_COMPRESSION, COMPRESSION_LZW}, {TIFFTAG_PREDICTOR, 2}}},
      {.tags = {{TIFFTAG_COMPRESSION, COMPRESSION_PACKBITS}}},
      {.tags = {{TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE}}, .tiled = true},
      {.planes = true},
      {.tiled = true, .planes = true},
      {.mode = "wb"},
      {.mode = "w8"}};
  for (const int type : {CV_8UC1, CV_16UC1, CV_8UC3}) {
    const cv::Mat original = noise(kOddSize, type);
    for (const TiffOptions& layout : layouts) {
      EXPECT_TRUE(same(overview_of(tiff(original, layout)), original))
          << "layout " << &layout - layouts.data();
    }
  }
}

TEST(Tiff, JpegCompressionIsReadAndItsDamageIsAnError) {
  const TiffOptions options = {.tags = {{TIFFTAG_COMPRESSION, COMPRESSION_JPEG}}};
  const cv::Mat original = ramps({99, 70});
  EXPECT_TRUE(same(overview_of(tiff(original, options)), original, 8));
  std::string file = tiff(noise(kOddSize, CV_8UC3), options);
  EXPECT_TRUE(is_refused(file.replace(200, 2, "\xFF\xD9"), "damaged"));
}

TEST(Tiff, MinIsWhiteIsInverted) {
  TiffOptions options = {.tags = {{TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISWHITE}}};
  EXPECT_TRUE(same(overview_of(tiff(pixels(1, {0, 55}), options)), pixels(1, {255, 200})));
  EXPECT_TRUE(same(overview_of(tiff(pixels<Deep>(1, {0, 535}), options)), pixels<Deep>(1, {65535, 65000})));
  options.tags[TIFFTAG_BITSPERSAMPLE] = 1;
  options.width = 2;
  EXPECT_TRUE(same(overview_of(tiff(pixels(1, {0x80}), options)), pixels(1, {0, 255})));
}

TEST(Tiff, TwelveBitGreyKeepsItsCounts) {
  const std::string file =
      tiff(pixels(1, {0x12, 0x3A, 0xBC}), {.tags = {{TIFFTAG_BITSPERSAMPLE, 12}}, .width = 2});
  EXPECT_TRUE(same(overview_of(file), pixels<Deep>(1, {0x123, 0xABC})));
}

TEST(Tiff, SignedSamplesKeepTheirOrder) {
  const std::string file =
      tiff(pixels<std::int16_t>(1, {-2, 3}), {.tags = {{TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_INT}}});
  EXPECT_TRUE(same(overview_of(file), pixels<Deep>(1, {32766, 32771})));
}

TEST(Tiff, AGreyPaletteGivesOneChannel) {
  const TiffOptions options = {.tags = {{TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_PALETTE}},
                               .palette = {Rgb::all(9), Rgb::all(70)}};
  EXPECT_TRUE(same(overview_of(tiff(pixels(2, {1, 0}), options)), pixels(2, {70, 9})));
}

TEST(Tiff, OrientationIsAppliedToRgbAndPalettePictures) {
  const cv::Mat indices = pixels(2, {0, 1, 2, 2, 2, 1});
  const cv::Mat stored = pixels(2, {kRed, kGreen, kBlue, kBlue, kBlue, kGreen});
  for (int orientation = 1; orientation <= 8; ++orientation) {
    TiffOptions options = {.tags = {{TIFFTAG_ORIENTATION, orientation}}};
    EXPECT_TRUE(same(overview_of(tiff(stored, options)), shown(stored, orientation))) << orientation;
    options.tags[TIFFTAG_PHOTOMETRIC] = PHOTOMETRIC_PALETTE;
    options.palette = {kRed, kGreen, kBlue};
    EXPECT_TRUE(same(overview_of(tiff(indices, options)), shown(stored, orientation))) << orientation;
  }
}

TEST(Webp, LosslessIsExactAndLossyIsClose) {
  const cv::Mat original = ramps({99, 70});
  EXPECT_TRUE(same(overview_of(webp(original)), original));
  EXPECT_TRUE(same(overview_of(webp(original, 95)), original, 10));
}

TEST(Webp, ALargePictureIsExactThoughItIsDecodedInSteps) {
  cv::Mat1b grey(2900, 2900);
  for (int y = 0; y < grey.rows; ++y) grey.row(y) = 1 + y % 251;
  cv::Mat rgba;
  cv::merge(std::vector<cv::Mat>{grey, grey, grey, cv::Mat1b(grey.size(), 255)}, rgba);
  rgba.at<Rgba>(0, 0) = Rgba::all(grey(0, 0) = 0);
  EXPECT_TRUE(same(decode(webp(rgba)).picture().luma(1).pixels, grey));
}

TEST(Webp, ExifTurnsThePicture) {
  const cv::Mat stored = noise(kOddSize, CV_8UC3);
  constexpr int kHasExif = 8;
  const std::string content = "WEBPVP8X" + little_endian(10) + little_endian(kHasExif) +
                              little_endian(stored.cols - 1, 3) + little_endian(stored.rows - 1, 3) +
                              webp(stored).substr(12) + "EXIF" + little_endian(exif(8).size()) + exif(8);
  EXPECT_TRUE(same(overview_of("RIFF" + little_endian(content.size()) + content), shown(stored, 8)));
}

TEST(Bmp, RowsArePaddedAndRunUpwardUnlessTheHeightIsNegative) {
  const std::string rows = bytes({0, 0, 255, 9, 255, 0, 0, 9});
  EXPECT_TRUE(same(overview_of(bmp({1, 2, 24, 0, "", "", rows})), pixels(2, {kBlue, kRed})));
  EXPECT_TRUE(same(overview_of(bmp({1, -2, 24, 0, "", "", rows})), pixels(2, {kRed, kBlue})));
}

TEST(Bmp, MasksSayWhereTheColoursAre) {
  const auto masks = [](std::uint32_t red, std::uint32_t green, std::uint32_t blue) {
    return little_endian(red) + little_endian(green) + little_endian(blue);
  };
  const std::string rgba = masks(0xFF000000, 0xFF0000, 0xFF00) + little_endian(0xFF);
  const cv::Mat green = pixels(1, {kGreen});
  EXPECT_TRUE(same(overview_of(bmp({1, 1, 32, 3, rgba, "", bytes({51, 50, 100, 200})})),
                   pixels(1, {Rgb(40, 20, 10)})));
  EXPECT_TRUE(
      same(overview_of(bmp({1, 1, 16, 3, "", masks(0xF800, 0x07E0, 0x1F), little_endian(0x07E0)})), green));
  EXPECT_TRUE(same(overview_of(bmp({1, 1, 16, 0, "", "", little_endian(0x03E0)})), green));
  const std::string bgra = masks(0xFF0000, 0xFF00, 0xFF) + little_endian(0xFF000000);
  EXPECT_TRUE(same(overview_of(bmp({1, 1, 32, 3, bgra, "", bytes({50, 100, 200, 51})})),
                   pixels(1, {Rgb(40, 20, 10)})));
  EXPECT_TRUE(same(overview_of(bmp({1, 1, 32, 0, "", "", bytes({0, 255, 0, 7})})), green));
}

TEST(Bmp, PalettesOfEveryDepthAreRead) {
  const std::string palette = bytes({0, 0, 255, 0, 255, 0, 0, 0});
  const cv::Mat expected = pixels(1, {kBlue, kRed, kBlue});
  EXPECT_TRUE(same(overview_of(bmp({3, 1, 8, 0, "", palette, bytes({1, 0, 1, 0})})), expected));
  EXPECT_TRUE(same(overview_of(bmp({3, 1, 4, 0, "", palette, bytes({0x10, 0x10, 0, 0})})), expected));
  EXPECT_TRUE(same(overview_of(bmp({3, 1, 1, 0, "", palette, bytes({0xA0, 0, 0, 0})})), expected));
}

TEST(Bmp, AFullGreyPaletteIsFollowedEitherWayRound) {
  std::string rising;
  std::string falling;
  for (int level = 0; level < 256; ++level) {
    rising += little_endian(level * 0x010101);
    falling += little_endian((255 - level) * 0x010101);
  }
  const std::string rows = bytes({7, 0, 0, 0, 200, 0, 0, 0});
  EXPECT_TRUE(same(overview_of(bmp({1, 2, 8, 0, "", rising, rows})), pixels(2, {200, 7})));
  EXPECT_TRUE(same(overview_of(bmp({1, 2, 8, 0, "", falling, rows})), pixels(2, {55, 248})));
}

TEST(Bmp, RunsLiteralsAndJumpsAreExpanded) {
  const std::string greys = bytes({0, 0, 0, 0, 10, 10, 10, 0, 20, 20, 20, 0});
  const std::string runs_8 = bytes({0, 3, 1, 2, 1, 0, 9, 2, 0, 0, 0, 2, 2, 0, 1, 1, 0, 1});
  EXPECT_TRUE(
      same(overview_of(bmp({4, 2, 8, 1, "", greys, runs_8})), pixels(2, {0, 0, 10, 0, 10, 20, 10, 20})));
  const std::string runs_4 = bytes({3, 0x12, 0, 3, 0x20, 0x10, 0, 1});
  EXPECT_TRUE(same(overview_of(bmp({6, 1, 4, 2, "", greys, runs_4})), pixels(1, {10, 20, 10, 20, 0, 10})));
}

TEST(Pnm, PlainAndBinaryFormsAgree) {
  const std::vector<std::tuple<std::string, std::string, cv::Mat>> cases = {
      {"P1\n2 2\n10\n01\n", "P4\n2 2\n\x80\x40", pixels(2, {0, 255, 255, 0})},
      {"P2\n# GIMP\r\n2 1\n255\n10 # ten\n32\n", "P5\n# GIMP\n2 1\n255\n\n ", pixels(1, {10, 32})},
      {"P2 2 1 15 1 15", "P5 2 1 15 \x01\x0F", pixels(1, {17, 255})},
      {"P2 2 1 1023 258 1023\n", "P5 2 1 1023 \x01\x02\x03\xFF", pixels<Deep>(1, {258, 1023})},
      {"P3 1 1 255 1 2 3\n", "P6 1 1 255 \x01\x02\x03", pixels(1, {Rgb(1, 2, 3)})},
      {"P3 1 1 1023 1023 513 257\n", "P6 1 1 1023 \x03\xFF\x02\x01\x01\x01", pixels(1, {Rgb(255, 128, 64)})}};
  for (const auto& [plain, binary, expected] : cases) {
    EXPECT_TRUE(same(overview_of(plain), expected)) << plain;
    EXPECT_TRUE(same(overview_of(binary), expected)) << plain;
  }
}

TEST(Pnm, LongCommentsAndManyPlainNumbersAreReadFromAFile) {
  const cv::Mat1w expected = noise({90, 70}, CV_16UC1);
  std::string text = "P2\n#" + std::string(9000, '7') + "\n90 70 65535\n";
  for (const Deep level : expected) text += std::to_string(level) + ' ';
  const ScratchFolder folder;
  EXPECT_TRUE(same(Image::read(folder.write("plain", text)).picture().overview().pixels, expected));
}

TEST(Pnm, NonsenseIsAnError) {
  for (const char* file :
       {"P2 1 1 255 256\n", "P2 1 1 0 0\n", "P5 -1 1 255 x", "P5 1 1 65536 xx", "P1 1 1 2"}) {
    EXPECT_TRUE(is_refused(file, "damaged")) << file;
  }
  EXPECT_TRUE(is_refused("P5 0 1 255 x", "no pixels"));
}

TEST(Write, APngOfPartOfAPictureReadsBackExactly) {
  const ScratchFolder folder;
  for (const int type : {CV_8UC1, CV_16UC1, CV_8UC3}) {
    const cv::Mat part = noise(kOddSize, type)(cv::Rect(3, 2, 20, 10));
    write_png(folder / "part.png", part);
    EXPECT_TRUE(same(Image::read(folder / "part.png").picture().overview().pixels, part));
  }
}

TEST(Write, AJpegReadsBackClosely) {
  const ScratchFolder folder;
  const cv::Mat original = ramps({99, 70});
  write_jpeg(folder / "ramps.jpg", original, 95);
  EXPECT_TRUE(same(Image::read(folder / "ramps.jpg").picture().overview().pixels, original, 6));
}

TEST(Write, WhatCannotBeEncodedLeavesNoFile) {
  const ScratchFolder folder;
  const auto file = folder / "out";
  EXPECT_TRUE(throws([&] { write_png(file, cv::Mat1f(2, 2, 0.0F)); }, ErrorCode::invalid_argument, "out"));
  EXPECT_TRUE(throws([&] { write_jpeg(file, noise({70000, 1}, CV_8UC1), 90); }, ErrorCode::invalid_argument,
                     "65500"));
  EXPECT_TRUE(is_empty(folder.path()));
}

}  // namespace
}  // namespace thenar::test
