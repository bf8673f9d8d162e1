#include <charconv>
#include <cstdint>
#include <limits>
#include <opencv2/core.hpp>
#include <utility>

#include "image/byte_view.hpp"
#include "image/faults.hpp"
#include "image/raster.hpp"

namespace thenar {
namespace {

constexpr std::string_view kSpace = " \t\n\v\f\r";

// The header, and the pixels of the plain formats: decimal numbers between white space and comments.
class Words {
 public:
  Words(const Source& file, std::uint64_t start) : file_(file), end_(start) {}

  std::uint32_t number(std::uint32_t max = std::numeric_limits<std::uint32_t>::max()) {
    skip_to_word();
    std::uint32_t value = 0;
    const auto [end, failure] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (failure != std::errc() || value > max) throw damaged("PNM", "a number is invalid or out of range");
    rest_.remove_prefix(end - rest_.data());
    const bool may_have_lost_a_digit = rest_.empty() && (value <= max / 10 || end_ < file_.size());
    if (may_have_lost_a_digit) throw truncated("PNM");
    return value;
  }

  // Bits need no space between them.
  bool bit() {
    skip_to_word();
    const char digit = rest_.front();
    if (digit != '0' && digit != '1') throw damaged("PNM", "a bit is neither 0 nor 1");
    rest_.remove_prefix(1);
    return digit == '1';
  }

  std::uint64_t position() const { return end_ - rest_.size(); }

 private:
  void skip_to_word() {
    for (bool in_comment = false;; rest_.remove_prefix(1)) {
      constexpr std::size_t kLongestWord = 64;
      constexpr std::size_t kPieceBytes = 1 << 12;
      if (rest_.size() < kLongestWord && end_ < file_.size()) {
        const std::uint64_t start = position();
        rest_ = as_text(file_.view(start, kPieceBytes));
        end_ = start + rest_.size();
      }
      if (rest_.empty()) throw truncated("PNM");
      const char next = rest_.front();
      in_comment = next == '#' || (in_comment && next != '\r' && next != '\n');
      if (!in_comment && kSpace.find(next) == std::string_view::npos) return;
    }
  }

  const Source& file_;
  std::uint64_t end_;  // Of `rest_`, in the file.
  std::string_view rest_;
};

struct PnmHeader {
  cv::Size size;
  int channels;
  std::uint32_t white;
  bool is_bitmap;
  bool is_plain;
};

PnmHeader read_header(char kind, Words& words) {
  const std::uint32_t width = words.number();
  PnmHeader header = {.size = checked_size(width, words.number()),
                      .channels = kind == '3' || kind == '6' ? 3 : 1,
                      .is_bitmap = kind == '1' || kind == '4',
                      .is_plain = kind <= '3'};
  header.white = header.is_bitmap ? 1 : words.number(65535);
  if (header.white == 0) throw damaged("PNM", "its maximum value is 0");
  return header;
}

// `read` is given a sample's place in the band.
template <typename Sample, typename Read>
cv::Mat read_samples(const PnmHeader& header, int rows, const Read& read) {
  cv::Mat_<Sample> samples(rows, header.size.width * header.channels);
  for (int y = 0; y < rows; ++y) {
    Sample* row = samples[y];
    for (int x = 0, count = samples.cols; x < count; ++x) row[x] = read(x, y);
  }
  return samples.cv::Mat::reshape(header.channels);
}

cv::Mat read_plain(const PnmHeader& header, int rows, Words& words) {
  if (header.is_bitmap)
    return read_samples<std::uint8_t>(header, rows, [&](int, int) { return !words.bit(); });
  const auto next = [&](int, int) { return words.number(header.white); };
  return header.white > 255 ? read_samples<std::uint16_t>(header, rows, next)
                            : read_samples<std::uint8_t>(header, rows, next);
}

cv::Mat read_binary(const PnmHeader& header, cv::Range rows, const ByteView& file, std::uint64_t start) {
  const std::size_t bits = header.is_bitmap ? 1 : header.white > 255 ? 16 : 8;
  const std::size_t stride = (bits * header.channels * header.size.width + 7) / 8;
  const std::uint8_t* data = file.range(start + stride * rows.start, stride * rows.size()).data();
  if (bits == 1) {
    return read_samples<std::uint8_t>(
        header, rows.size(), [=](int x, int y) { return (data[y * stride + x / 8] & 0x80 >> x % 8) == 0; });
  }
  if (bits == 8)
    return {rows.size(), header.size.width, CV_8UC(header.channels), const_cast<std::uint8_t*>(data)};
  return read_samples<std::uint16_t>(header, rows.size(), [=](int x, int y) {
    const std::uint8_t* sample = data + y * stride + 2 * x;
    return sample[0] << 8 | sample[1];
  });
}

}  // namespace

Raster decode_pnm(const Source& file) {
  const ByteView bytes(file, std::endian::big, "PNM");
  const auto kind = static_cast<char>(bytes.number(1, 1));
  Words words(file, 2);
  const PnmHeader header = read_header(kind, words);
  // Each sample of a plain file takes a byte at least.
  if (header.is_plain && std::cmp_less(file.size(), header.size.area() * header.channels))
    throw truncated("PNM");
  return read_raster({header.size}, [&](cv::Range rows) -> cv::Mat {
    // One byte of white space ends the header.
    cv::Mat band = header.is_plain ? read_plain(header, rows.size(), words)
                                   : read_binary(header, rows, bytes, words.position() + 1);
    // Deep grey is a sensor's counts, and stays as it is. All else is stretched so that white is white.
    const double white = band.depth() == CV_16U ? 65535 : 255;
    if (band.type() == CV_16UC1 || header.white == white) return band;
    return band * (white / header.white);
  });
}

}  // namespace thenar
