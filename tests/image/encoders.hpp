#pragma once

#include <cstdint>
#include <map>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

// Files in each format, written by that format's own library or laid out by hand.
namespace thenar::test {

struct JpegOptions {
  bool progressive = false;
  bool scan_per_coefficient = false;  ///< 190 scans for a colour picture.
  bool huffman_tables = true;
  std::string exif;
};
/// Four channels are CMYK, inverted as Adobe stores it.
std::string jpeg(const cv::Mat& pixels, const JpegOptions& options = {});

struct PngOptions {
  bool interlaced = false;
  int bits = 0;  ///< Under 8, `pixels` holds packed rows.
  std::vector<cv::Vec3b> palette;
  std::vector<std::uint8_t> palette_alpha;
  std::string exif;
};
std::string png(const cv::Mat& pixels, const PngOptions& options = {});

struct TiffOptions {
  std::map<int, int> tags;  ///< Set after the defaults. A fourth or second channel is unassociated alpha.
  int width = 0;            ///< If set, `pixels` holds packed rows.
  bool tiled = false;
  bool planes = false;
  const char* mode = "w";
  std::vector<cv::Vec3b> palette;
};
std::string tiff(const cv::Mat& pixels, const TiffOptions& options = {});

/// Lossless unless a quality is given.
std::string webp(const cv::Mat& pixels, int quality = 0);

struct BmpLayout {
  int width;
  int height;
  int bits;
  int compression = 0;
  std::string header_tail;  ///< What follows the first 40 bytes of the info header.
  std::string table;        ///< The palette or the masks.
  std::string rows;
};
std::string bmp(const BmpLayout& layout);

struct FlirOptions {
  enum class Raw { words, png, swapped_png };
  Raw raw = Raw::words;
  bool big_endian_records = false;
  std::map<int, float> fields;  ///< By offset in the camera record, in place of those of a FLIR E60.
  int planck_offset = -6233;
};
/// The container that a radiometric JPEG carries.
std::string flir_container(const cv::Mat1w& counts, const FlirOptions& options = {});
/// Its APP1 segments, markers included, with at most `step` bytes in each.
std::vector<std::string> flir_segments(const std::string& container, std::size_t step = 65000);
/// A small colour JPEG that holds them.
std::string flir_jpeg(const std::vector<std::string>& segments);

}  // namespace thenar::test
