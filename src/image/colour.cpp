#include "image/colour.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "image/shrink.hpp"

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/colour.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// Luma and the overview come from one pass over the pixels. OpenCV needs several, and four times as long.
HWY_BEFORE_NAMESPACE();
namespace thenar::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// ITU-R BT.601 as in JPEG, in 256ths, so that a weighted sum fits 16 bits.
constexpr std::array<std::uint16_t, 3> kLumaWeights = {77, 150, 29};

// Running sums of neighbouring pixels, one row of them to each of the three channels, in their stored order.
using Sums = std::array<std::uint16_t*, 3>;

#if HWY_TARGET != HWY_SCALAR
using Bytes = hn::ScalableTag<std::uint8_t>;
using Words = hn::ScalableTag<std::uint16_t>;
#endif

// Writes the luma of a row, and adds each pair of its pixels to the sums.
template <int Channels>
void add_row(const std::uint8_t* row, int width, std::array<std::uint16_t, 3> weights, std::uint8_t* luma,
             Sums sums) {
  int x = 0;
#if HWY_TARGET != HWY_SCALAR
  for (const int step = hn::Lanes(Bytes()); x + step <= width; x += step) {
    hn::Vec<Bytes> first, second, third, ignored;
    if constexpr (Channels == 3) {
      hn::LoadInterleaved3(Bytes(), row + x * Channels, first, second, third);
    } else {
      hn::LoadInterleaved4(Bytes(), row + x * Channels, first, second, third, ignored);
    }
    // Seen as a word, a pair of pixels has the left one in its low byte and the right one in its high byte.
    const auto low_byte = hn::Set(Words(), 0xFF);
    auto left_luma = hn::Set(Words(), 128);
    auto right_luma = left_luma;
    const auto add_channel = [&](hn::Vec<Bytes> samples, int channel) HWY_ATTR {
      const auto left = hn::And(hn::BitCast(Words(), samples), low_byte);
      const auto right = hn::ShiftRight<8>(hn::BitCast(Words(), samples));
      const auto weight = hn::Set(Words(), weights[channel]);
      left_luma = hn::Add(left_luma, hn::Mul(left, weight));
      right_luma = hn::Add(right_luma, hn::Mul(right, weight));
      std::uint16_t* sum = sums[channel] + x / 2;
      hn::StoreU(hn::Add(hn::LoadU(Words(), sum), hn::Add(left, right)), Words(), sum);
    };
    add_channel(first, 0);
    add_channel(second, 1);
    add_channel(third, 2);
    const auto pairs = hn::Or(hn::ShiftRight<8>(left_luma), hn::AndNot(low_byte, right_luma));
    hn::StoreU(hn::BitCast(Bytes(), pairs), Bytes(), luma + x);
  }
#endif
  for (; x < width; ++x) {
    int weighted = 128;
    for (int channel = 0; channel < 3; ++channel) {
      weighted += row[x * Channels + channel] * weights[channel];
      sums[channel][x / 2] += row[x * Channels + channel];
    }
    luma[x] = weighted >> 8;
  }
}

// Replaces the first `count` sums with those of neighbouring pairs.
void add_pairs(std::uint16_t* sums, int count) {
  int i = 0;
#if HWY_TARGET != HWY_SCALAR
  for (const int step = hn::Lanes(Words()); i + step <= count; i += step) {
    const auto low = hn::LoadU(Words(), sums + 2 * i);
    const auto high = hn::LoadU(Words(), sums + 2 * i + step);
    hn::StoreU(hn::Add(hn::ConcatEven(Words(), high, low), hn::ConcatOdd(Words(), high, low)), Words(),
               sums + i);
  }
#endif
  for (; i < count; ++i) sums[i] = sums[2 * i] + sums[2 * i + 1];
}

// Interleaves the rounded means of squares that hold 2 to the power of `shift` pixels.
void store_means(Sums sums, int width, int shift, std::uint8_t* rgb) {
  const std::uint16_t half = 1 << (shift - 1);
  int x = 0;
#if HWY_TARGET != HWY_SCALAR
  const hn::Rebind<std::uint8_t, Words> narrow;
  const auto means = [&](int channel) HWY_ATTR {
    const auto rounded = hn::Add(hn::LoadU(Words(), sums[channel] + x), hn::Set(Words(), half));
    return hn::DemoteTo(narrow, hn::BitCast(hn::RebindToSigned<Words>(), hn::ShiftRightSame(rounded, shift)));
  };
  for (const int step = hn::Lanes(Words()); x + step <= width; x += step) {
    hn::StoreInterleaved3(means(0), means(1), means(2), narrow, rgb + 3 * x);
  }
#endif
  for (; x < width; ++x) {
    for (int channel = 0; channel < 3; ++channel) rgb[3 * x + channel] = (sums[channel][x] + half) >> shift;
  }
}

// Fills `luma` at full size and `reduced` at 1/`reduction`, which is from 2 to 16.
void split_and_reduce(const cv::Mat& pixels, ChannelOrder order, int reduction, cv::Mat& luma,
                      cv::Mat& reduced) {
  const int pairs = (pixels.cols + 1) / 2;
  std::vector<std::uint16_t> memory(3 * static_cast<std::size_t>(pairs));
  const Sums stored_sums = {memory.data(), &memory[pairs], &memory[2 * pairs]};
  Sums rgb_sums = stored_sums;
  auto weights = kLumaWeights;
  if (order == ChannelOrder::bgr) {
    std::ranges::reverse(rgb_sums);
    std::ranges::reverse(weights);
  }
  const auto add = pixels.channels() == 3 ? add_row<3> : add_row<4>;
  for (int y = 0; y < pixels.rows; ++y) {
    add(pixels.ptr(y), pixels.cols, weights, luma.ptr(y), stored_sums);
    if ((y + 1) % reduction != 0) continue;
    for (int width = 4; width <= reduction; width *= 2) {
      for (std::uint16_t* sums : stored_sums) add_pairs(sums, pixels.cols / width);
    }
    store_means(rgb_sums, reduced.cols, 2 * std::countr_zero<unsigned>(reduction),
                reduced.ptr(y / reduction));
    std::ranges::fill(memory, 0);
  }
}

}  // namespace
}  // namespace thenar::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thenar {

void split_colour(const cv::Mat& pixels, ChannelOrder order, int reduction, cv::Mat luma, cv::Mat reduced) {
  if (reduction == 1) {
    const int to_rgb = order == ChannelOrder::rgb ? cv::COLOR_RGBA2RGB : cv::COLOR_BGRA2RGB;
    in_strips(pixels.size(), [&](cv::Range rows) {
      cv::cvtColor(pixels.rowRange(rows), reduced.rowRange(rows), to_rgb);
      cv::cvtColor(reduced.rowRange(rows), luma.rowRange(rows), cv::COLOR_RGB2GRAY);
    });
  } else {
    THENAR_KERNEL(split_and_reduce)(pixels, order, reduction, luma, reduced);
  }
}

Picture picture_from_colour(const cv::Mat& pixels, ChannelOrder order) {
  // The sum of a larger square would not fit 16 bits.
  constexpr int kMaxFirstReduction = 16;
  const int reduction = overview_reduction(pixels.size());
  const int first_reduction = std::min(reduction, kMaxFirstReduction);
  const cv::Mat luma(pixels.size(), CV_8UC1);
  const cv::Mat reduced(reduced_size(pixels.size(), first_reduction), CV_8UC3);
  split_colour(pixels, order, first_reduction, luma, reduced);
  const cv::Mat overview = shrink(reduced, reduction / first_reduction);
  return {luma, overview, reduction == 1 ? luma : luma_of(overview)};
}

cv::Mat luma_of(const cv::Mat& pixels) {
  if (pixels.channels() == 1) return pixels;
  cv::Mat luma(pixels.size(), pixels.depth());
  in_strips(pixels.size(), [&](cv::Range rows) {
    cv::cvtColor(pixels.rowRange(rows), luma.rowRange(rows), cv::COLOR_RGB2GRAY);
  });
  return luma;
}

}  // namespace thenar
#endif
