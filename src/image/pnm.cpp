#include <charconv>
#include <cstdint>
#include <limits>

#include "image/byte_view.hpp"
#include "image/faults.hpp"
#include "image/raster.hpp"

namespace thenar {
namespace {

constexpr std::string_view kSpace = " \t\n\v\f\r";

// The header, and the pixels of the plain formats: decimal numbers between white space and comments.
class Words {
 public:
  explicit Words(std::string_view text) : rest_(text) {}

  std::uint32_t number(std::uint32_t max = std::numeric_limits<std::uint32_t>::max()) {
    skip_to_word();
    std::uint32_t value = 0;
    const auto [end, failure] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
    if (failure != std::errc() || value > max) throw damaged("PNM", "a number is invalid or out of range");
    rest_.remove_prefix(end - rest_.data());
    const bool may_have_lost_a_digit = rest_.empty() && value <= max / 10;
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

  std::string_view rest() const { return rest_; }

 private:
  void skip_to_word() {
    skip_to(rest_.find_first_not_of(kSpace));
    while (rest_.front() == '#') skip_to(rest_.find_first_not_of(kSpace, rest_.find_first_of("\r\n")));
  }

  void skip_to(std::size_t position) {
    if (position == std::string_view::npos) throw truncated("PNM");
    rest_.remove_prefix(position);
  }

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

template <typename Sample, typename Read>
cv::Mat read_samples(const PnmHeader& header, cv::Range rows, const Read& read) {
  cv::Mat_<Sample> samples(rows.size(), header.size.width * header.channels);
  for (int y = rows.start; y < rows.end; ++y) {
    Sample* row = samples[y - rows.start];
    for (int x = 0, count = samples.cols; x < count; ++x) row[x] = read(x, y);
  }
  return samples.cv::Mat::reshape(header.channels);
}

cv::Mat read_plain(const PnmHeader& header, cv::Range rows, Words& words) {
  if (std::ssize(words.rest()) < rows.size() * header.size.width * header.channels) throw truncated("PNM");
  if (header.is_bitmap)
    return read_samples<std::uint8_t>(header, rows, [&](int, int) { return !words.bit(); });
  const auto next = [&](int, int) { return words.number(header.white); };
  return header.white > 255 ? read_samples<std::uint16_t>(header, rows, next)
                            : read_samples<std::uint8_t>(header, rows, next);
}

cv::Mat read_binary(const PnmHeader& header, cv::Range rows, std::string_view rest) {
  const std::size_t bits = header.is_bitmap ? 1 : header.white > 255 ? 16 : 8;
  const std::size_t stride = (bits * header.channels * header.size.width + 7) / 8;
  // One byte of white space ends the header.
  const ByteView file(std::as_bytes(std::span(rest)), std::endian::big, "PNM");
  const std::uint8_t* data = file.range(1, stride * header.size.height).data();
  if (bits == 1) {
    return read_samples<std::uint8_t>(
        header, rows, [=](int x, int y) { return (data[y * stride + x / 8] & 0x80 >> x % 8) == 0; });
  }
  if (bits == 8)
    return read_samples<std::uint8_t>(header, rows, [=](int x, int y) { return data[y * stride + x]; });
  return read_samples<std::uint16_t>(header, rows, [=](int x, int y) {
    const std::uint8_t* sample = data + y * stride + 2 * x;
    return sample[0] << 8 | sample[1];
  });
}

}  // namespace

Raster decode_pnm(std::span<const std::byte> bytes) {
  const std::string_view text = as_text(bytes);
  Words words(text.substr(2));
  const PnmHeader header = read_header(text[1], words);
  return read_raster({header.size}, [&](cv::Range rows) {
    cv::Mat band =
        header.is_plain ? read_plain(header, rows, words) : read_binary(header, rows, words.rest());
    // Deep grey is a sensor's counts, and stays as it is. All else is stretched so that white is white.
    const double white = band.depth() == CV_16U ? 65535 : 255;
    if (band.type() != CV_16UC1 && header.white != white) band.convertTo(band, -1, white / header.white);
    return band;
  });
}

}  // namespace thenar
