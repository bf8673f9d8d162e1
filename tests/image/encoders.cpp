#include "image/encoders.hpp"

// clang-format off: libjpeg needs FILE declared first.
#include <cstdio>
#include <jpeglib.h>
// clang-format on
#include <spng.h>
#include <tiffio.h>
#include <webp/encode.h>

#include <array>

#include "image/samples.hpp"
#include "support/scratch_folder.hpp"

namespace thenar::test {
namespace {

std::string take(void* memory, std::size_t size, void (*release)(void*) = std::free) {
  std::string file(static_cast<const char*>(memory), size);
  release(memory);
  return file;
}

std::vector<jpeg_scan_info> scan_per_coefficient() {
  std::vector<jpeg_scan_info> scans = {{3, {0, 1, 2}, 0, 0, 0, 0}};
  for (int component = 0; component < 3; ++component) {
    for (int coefficient = 1; coefficient < 64; ++coefficient) {
      scans.push_back({1, {component}, coefficient, coefficient, 0, 0});
    }
  }
  return scans;
}

void write_blocks(TIFF* file, const cv::Mat& plane, int plane_index, cv::Size block, bool tiled) {
  for (int y = 0; y < plane.rows; y += block.height) {
    for (int x = 0; x < plane.cols; x += block.width) {
      const cv::Mat part = plane(cv::Rect({x, y}, block) & cv::Rect({}, plane.size()));
      const cv::Mat padded = cv::Mat::zeros(tiled ? block : part.size(), plane.type());
      part.copyTo(padded(cv::Rect({}, part.size())));
      const tmsize_t size = padded.total() * padded.elemSize();
      tiled ? TIFFWriteEncodedTile(file, TIFFComputeTile(file, x, y, 0, plane_index), padded.data, size)
            : TIFFWriteEncodedStrip(file, TIFFComputeStrip(file, y, plane_index), padded.data, size);
    }
  }
}

}  // namespace

std::string jpeg(const cv::Mat& pixels, const JpegOptions& options) {
  jpeg_error_mgr errors = {};
  jpeg_compress_struct encoder = {.err = jpeg_std_error(&errors)};
  jpeg_create_compress(&encoder);
  unsigned char* memory = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&encoder, &memory, &size);
  encoder.image_width = pixels.cols;
  encoder.image_height = pixels.rows;
  encoder.input_components = pixels.channels();
  encoder.in_color_space = std::array{JCS_GRAYSCALE, JCS_UNKNOWN, JCS_RGB, JCS_CMYK}[pixels.channels() - 1];
  jpeg_set_defaults(&encoder);
  jpeg_set_quality(&encoder, 98, TRUE);
  if (options.progressive) jpeg_simple_progression(&encoder);
  const auto scans = scan_per_coefficient();
  if (options.scan_per_coefficient) {
    encoder.scan_info = scans.data();
    encoder.num_scans = std::ssize(scans);
  }
  for (const int i : {0, 1}) {
    encoder.dc_huff_tbl_ptrs[i]->sent_table = encoder.ac_huff_tbl_ptrs[i]->sent_table =
        !options.huffman_tables;
  }
  jpeg_start_compress(&encoder, FALSE);
  if (!options.exif.empty()) {
    const std::string block = std::string("Exif\0\0", 6) + options.exif;
    jpeg_write_marker(&encoder, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(block.data()), block.size());
  }
  for (int y = 0; y < pixels.rows; ++y) {
    auto* row = const_cast<JSAMPLE*>(pixels.ptr(y));
    jpeg_write_scanlines(&encoder, &row, 1);
  }
  jpeg_finish_compress(&encoder);
  jpeg_destroy_compress(&encoder);
  return take(memory, size);
}

std::string png(const cv::Mat& pixels, const PngOptions& options) {
  spng_ctx* encoder = spng_ctx_new(SPNG_CTX_ENCODER);
  spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1);
  spng_ihdr header = {};
  header.bit_depth = options.bits != 0 ? options.bits : 8 * pixels.elemSize1();
  header.width = pixels.cols * std::max(8 / header.bit_depth, 1);
  header.height = pixels.rows;
  header.color_type = options.palette.empty() ? std::array{0, 4, 2, 6}[pixels.channels() - 1] : 3;
  header.interlace_method = options.interlaced;
  spng_set_ihdr(encoder, &header);
  spng_plte palette = {};
  for (const cv::Vec3b& rgb : options.palette)
    palette.entries[palette.n_entries++] = {rgb[0], rgb[1], rgb[2]};
  if (palette.n_entries > 0) spng_set_plte(encoder, &palette);
  spng_trns alpha = {};
  for (const std::uint8_t opacity : options.palette_alpha)
    alpha.type3_alpha[alpha.n_type3_entries++] = opacity;
  if (alpha.n_type3_entries > 0) spng_set_trns(encoder, &alpha);
  spng_exif block = {options.exif.size(), const_cast<char*>(options.exif.data())};
  if (block.length > 0) spng_set_exif(encoder, &block);
  EXPECT_EQ(spng_encode_image(encoder, pixels.data, pixels.total() * pixels.elemSize(), SPNG_FMT_PNG,
                              SPNG_ENCODE_FINALIZE),
            0);
  std::size_t size = 0;
  int status = 0;
  void* memory = spng_get_png_buffer(encoder, &size, &status);
  spng_ctx_free(encoder);
  return take(memory, size);
}

std::string tiff(const cv::Mat& pixels, const TiffOptions& options) {
  constexpr int kBlockSide = 16;
  const ScratchFolder folder;
  TIFF* file = TIFFOpen((folder / "tiff").c_str(), options.mode);
  std::map<int, int> tags = options.tags;
  tags.insert({{TIFFTAG_IMAGEWIDTH, options.width != 0 ? options.width : pixels.cols},
               {TIFFTAG_IMAGELENGTH, pixels.rows},
               {TIFFTAG_BITSPERSAMPLE, 8 * pixels.elemSize1()},
               {TIFFTAG_SAMPLESPERPIXEL, pixels.channels()},
               {TIFFTAG_PHOTOMETRIC, pixels.channels() < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB},
               {TIFFTAG_PLANARCONFIG, options.planes ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG},
               {options.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, kBlockSide}});
  if (options.tiled) tags[TIFFTAG_TILEWIDTH] = kBlockSide;
  for (const auto& [tag, value] : tags) TIFFSetField(file, tag, value);
  const std::uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
  if (pixels.channels() % 2 == 0) TIFFSetField(file, TIFFTAG_EXTRASAMPLES, 1, &alpha);
  std::array<std::array<std::uint16_t, 256>, 3> map = {};
  for (std::size_t i = 0; i < 3 * options.palette.size(); ++i)
    map[i % 3][i / 3] = 257 * options.palette[i / 3][i % 3];
  if (!options.palette.empty()) TIFFSetField(file, TIFFTAG_COLORMAP, &map[0], &map[1], &map[2]);

  std::vector<cv::Mat> planes = {pixels.clone()};
  if (options.planes) cv::split(pixels, planes);
  for (int i = 0; i < std::ssize(planes); ++i) {
    write_blocks(file, planes[i], i, {options.tiled ? kBlockSide : pixels.cols, kBlockSide}, options.tiled);
  }
  TIFFClose(file);
  return folder.read("tiff");
}

std::string webp(const cv::Mat& pixels, int quality) {
  std::uint8_t* memory = nullptr;
  const auto lossless = pixels.channels() == 4 ? WebPEncodeLosslessRGBA : WebPEncodeLosslessRGB;
  const std::size_t size =
      quality == 0 ? lossless(pixels.data, pixels.cols, pixels.rows, pixels.step, &memory)
                   : WebPEncodeRGB(pixels.data, pixels.cols, pixels.rows, pixels.step, quality, &memory);
  return take(memory, size, WebPFree);
}

std::string bmp(const BmpLayout& layout) {
  const std::size_t info_bytes = 40 + layout.header_tail.size();
  const std::size_t offset = 14 + info_bytes + layout.table.size();
  return "BM" + little_endian(offset + layout.rows.size()) + little_endian(0) + little_endian(offset) +
         little_endian(info_bytes) + little_endian(layout.width) + little_endian(layout.height) +
         little_endian(1, 2) + little_endian(layout.bits, 2) + little_endian(layout.compression) +
         std::string(20, 0) + layout.header_tail + layout.table + layout.rows;
}

}  // namespace thenar::test
