#include "image/raster.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <numeric>
#include <opencv2/core.hpp>
#include <utility>

#include "image/shrink.hpp"
#include "image/temperatures.hpp"

namespace thenar {
namespace {

template <typename Sample>
std::span<Sample> samples_of(cv::Mat& pixels, int y) {
  return {pixels.ptr<Sample>(y), static_cast<std::size_t>(pixels.cols) * pixels.channels()};
}

// Whether `bits_of` gives zero at each of these `channels` of every pixel. It may look one sample ahead,
// except from the last channel.
template <typename Sample, typename Bits>
bool is_zero_throughout(cv::Mat& pixels, cv::Range channels, const Bits& bits_of) {
  // Whole pixels and whole vectors. Every sample is tried, since that is faster than picking channels out.
  constexpr std::size_t kStep = 48;
  std::array<Sample, kStep> mask = {};
  for (std::size_t i = 0; i < kStep; i += pixels.channels())
    std::fill_n(&mask[i + channels.start], channels.size(), std::numeric_limits<Sample>::max());
  for (int y = 0; y < pixels.rows; ++y) {
    const auto row = samples_of<Sample>(pixels, y);
    Sample seen = 0;
    std::size_t start = 0;
    for (; start + kStep < row.size(); start += kStep) {
      for (std::size_t i = 0; i < kStep; ++i) seen |= bits_of(&row[start + i]) & mask[i];
    }
    for (std::size_t i = 0; start + i < row.size(); ++i) seen |= mask[i] != 0 ? bits_of(&row[start + i]) : 0;
    if (seen != 0) return false;
  }
  return true;
}

// A hand that was cut out then lies on a plain background, whatever the file hides behind it.
template <typename Sample>
void lay_over_black(cv::Mat& pixels) {
  constexpr std::uint32_t kOpaque = std::numeric_limits<Sample>::max();
  const int alpha = pixels.channels() - 1;
  for (int y = 0; y < pixels.rows; ++y) {
    const auto row = samples_of<Sample>(pixels, y);
    for (std::size_t i = 0; i < row.size(); i += alpha + 1) {
      const std::uint32_t opacity = row[i + alpha];
      if (opacity == kOpaque) continue;
      for (Sample& sample : row.subspan(i, alpha)) sample = (sample * opacity + kOpaque / 2) / kOpaque;
    }
  }
}

// Pixels. Squares that an edge cuts short are left out before the picture is turned, so they must be small.
constexpr int kMaxColourReduction = 4;

class RasterBuilder {
 public:
  explicit RasterBuilder(const BandLayout& layout)
      : layout_(layout), reduction_(std::min(overview_reduction(layout.size), kMaxColourReduction)) {}

  void add(cv::Mat band, cv::Range rows) {
    if (band.channels() > 1) {
      band.depth() == CV_16U ? flatten<std::uint16_t>(band, rows) : flatten<std::uint8_t>(band, rows);
    }
    if (band.channels() > 2) add_colour(band, rows);
    // The luma of 8-bit grey is that grey.
    if (has_colour_ || (band.channels() > 2 && band.depth() == CV_8U)) return;
    grey_.create(layout_.size, band.depth());
    const cv::Mat place = grey_.rowRange(rows);
    band.channels() == 1 ? band.copyTo(place) : cv::extractChannel(band, place, 0);
  }

  Raster finish() const {
    if (has_colour_) return {luma_, colour_, reduction_};
    return {grey_.empty() ? luma_ : grey_};
  }

 private:
  template <typename Sample>
  void flatten(cv::Mat& band, cv::Range rows) {
    const cv::Range alpha(band.channels() - 1, band.channels());
    // Frame grabbers leave alpha at zero throughout, and do not mean the picture to be invisible.
    const auto opacity = [](const Sample* sample) { return *sample; };
    if (layout_.has_alpha && !uses_alpha_ && !is_zero_throughout<Sample>(band, alpha, opacity)) {
      uses_alpha_ = true;
      blacken_above(rows.start, band.depth());
    }
    const auto transparency = [](const Sample* sample) -> Sample { return ~*sample; };
    if (uses_alpha_ && !is_zero_throughout<Sample>(band, alpha, transparency)) lay_over_black<Sample>(band);
    const auto tint = [](const Sample* sample) -> Sample { return sample[0] ^ sample[1]; };
    has_colour_ = has_colour_ || (band.channels() > 2 && !is_zero_throughout<Sample>(band, {0, 2}, tint));
    if (has_colour_) grey_.release();
  }

  void blacken_above(int row, int depth) {
    if (row == 0) return;
    if (depth == CV_16U) grey_.create(layout_.size, depth);
    if (!grey_.empty()) grey_.rowRange(0, row) = 0;
    if (!luma_.empty()) luma_.rowRange(0, row) = 0;
    if (!colour_.empty()) colour_.rowRange(0, row / reduction_) = cv::Scalar();
    has_colour_ = false;
  }

  void add_colour(const cv::Mat& band, cv::Range rows) {
    luma_.create(layout_.size, CV_8UC1);
    colour_.create(reduced_size(layout_.size, reduction_), CV_8UC3);
    if (band.depth() == CV_16U) band.convertTo(rounded_band_, CV_8U, 255.0 / 65535);
    split_colour(band.depth() == CV_16U ? rounded_band_ : band, layout_.order, reduction_,
                 luma_.rowRange(rows), colour_.rowRange(rows.start / reduction_, rows.end / reduction_));
  }

  BandLayout layout_;
  int reduction_;
  cv::Mat grey_;  // At the file's depth, for as long as no colour has been seen.
  cv::Mat luma_;
  cv::Mat colour_;
  cv::Mat rounded_band_;
  bool uses_alpha_ = false;
  bool has_colour_ = false;
};

}  // namespace

Raster read_raster(const BandLayout& layout, const ReadBand& read_band) {
  // A band stays in the cache, and fresh memory costs more than decoding into it.
  constexpr int kBandPixels = 1 << 16;
  const int step = std::lcm(layout.row_step, kMaxColourReduction);
  const int band_rows = std::max(kBandPixels / layout.size.width / step, 1) * step;
  RasterBuilder builder(layout);
  for (int top = 0; top < layout.size.height; top += band_rows) {
    const cv::Range rows(top, std::min(top + band_rows, layout.size.height));
    builder.add(read_band(rows), rows);
  }
  return builder.finish();
}

Picture picture_from_raster(Raster raster) {
  const cv::Mat levels = upright(std::move(raster.levels), raster.orientation);
  if (!raster.colour.empty()) {
    const cv::Mat overview = shrink(upright(std::move(raster.colour), raster.orientation),
                                    overview_reduction(levels.size()) / raster.colour_reduction);
    return {levels, overview, luma_of(overview)};
  }
  if (levels.depth() == CV_32F) return picture_from_floats(levels);
  if (levels.depth() == CV_16U && raster.may_be_centikelvin) return picture_from_words(levels);
  return Picture::adopt_grey(levels);
}

}  // namespace thenar
