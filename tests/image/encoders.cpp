#include "image/encoders.hpp"

// clang-format off: libjpeg needs FILE declared first.
#include <cstdio>
#include <jpeglib.h>
// clang-format on
#include <spng.h>
#include <tiffio.h>
#include <webp/encode.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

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

std::string field(std::uint32_t value, int size, bool big_endian = true) {
  std::string text = little_endian(value, size);
  if (big_endian) std::ranges::reverse(text);
  return text;
}

std::string flir_camera_record(const FlirOptions& options) {
  std::map<int, float> fields = options.fields;
  fields.insert({{0x20, 0.95F},
                 {0x24, 1},
                 {0x28, 293.14F},
                 {0x2C, 293.15F},
                 {0x30, 293.15F},
                 {0x34, 1},
                 {0x3C, 0.5F},
                 {0x58, 14985.93F},
                 {0x5C, 1398.1F},
                 {0x60, 1},
                 {0x70, 0.006569F},
                 {0x74, 0.01262F},
                 {0x78, -0.002276F},
                 {0x7C, -0.00667F},
                 {0x80, 1.9F},
                 {0x30C, 0.011283217F}});
  const bool big = options.big_endian_records;
  std::string record = field(2, 2, big) + std::string(0x30E, 0);
  for (const auto& [offset, value] : fields)
    record.replace(offset, 4, field(std::bit_cast<std::uint32_t>(value), 4, big));
  return record.replace(0x308, 4, field(options.planck_offset, 4, big));
}

std::string flir_raw_record(const cv::Mat1w& counts, const FlirOptions& options) {
  const bool big = options.big_endian_records;
  std::string record =
      field(2, 2, big) + field(counts.cols, 2, big) + field(counts.rows, 2, big) + std::string(26, 0);
  cv::Mat1w words = counts.clone();
  for (std::uint16_t& word : words) {
    if (options.raw == FlirOptions::Raw::words) record += field(word, 2, big);
    if (options.raw == FlirOptions::Raw::swapped_png) word = word << 8 | word >> 8;
  }
  return options.raw == FlirOptions::Raw::words ? record : record + png(words);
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
    const cv::Size block =
        options.tiled ? cv::Size(kBlockSide, kBlockSide) : cv::Size(pixels.cols, tags[TIFFTAG_ROWSPERSTRIP]);
    write_blocks(file, planes[i], i, block, options.tiled);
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

std::string flir_container(const cv::Mat1w& counts, const FlirOptions& options) {
  const std::string camera = flir_camera_record(options);
  const std::string raw = flir_raw_record(counts, options);
  const auto entry = [](int type, int subtype, std::size_t offset, std::size_t size) {
    return field(type, 2) + field(subtype, 2) + field(100, 4) + field(1, 4) + field(offset, 4) +
           field(size, 4) + std::string(12, 0);
  };
  const int words_subtype = options.big_endian_records ? 1 : 2;
  constexpr std::size_t kFirstRecord = 64 + 3 * 32;
  return "FFF" + std::string(17, 0) + field(100, 4) + field(64, 4) + field(3, 4) + std::string(32, 0) +
         entry(0, 0, 0, 0) + entry(0x20, 1, kFirstRecord, camera.size()) +
         entry(1, options.raw == FlirOptions::Raw::words ? words_subtype : 3, kFirstRecord + camera.size(),
               raw.size()) +
         camera + raw;
}

std::vector<std::string> flir_segments(const std::string& container, std::size_t step) {
  std::vector<std::string> segments((container.size() + step - 1) / step);
  for (std::size_t i = 0; i < segments.size(); ++i) {
    const std::string content =
        "FLIR" + field(1, 2) + field(i, 1) + field(segments.size() - 1, 1) + container.substr(i * step, step);
    segments[i] = "\xFF\xE1" + field(content.size() + 2, 2) + content;
  }
  return segments;
}

std::string flir_jpeg(const std::vector<std::string>& segments) {
  return jpeg(ramps({16, 16})).insert(2, std::accumulate(segments.begin(), segments.end(), std::string()));
}

}  // namespace thenar::test
