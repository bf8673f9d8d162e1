#include "elastic/encode.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "elastic/coin_flips.hpp"
#include "elastic/line_filters.hpp"
#include "elastic/redundancy.hpp"

#include "base/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "elastic/encode.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace thenar::elastic::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A field's worth of cells between rows of zeros. The spare cells that end each row are zero too, so a
// filter runs over it as over one long row and needs no case for the edges.
template <typename Cell>
class Plane {
 public:
  Cell* cells() { return &storage_[kBorder]; }
  const Cell* cells() const { return &storage_[kBorder]; }

 private:
  static constexpr int kBorder = (kLongestFilterReach + 1) * Field::kStride;
  static_assert(Field::kStride - Field::kSide >= kLongestFilterReach);

  alignas(64) std::array<Cell, Field::kCells + 2 * kBorder> storage_{};
};

// 16 lanes divide a row of the field.
using Words = hn::CappedTag<std::int32_t, 16>;
using Halves = hn::Rebind<std::int16_t, Words>;

// Samples are in sixteenths of a grey level.
constexpr int kLevelBits = 4;

// Bilinear sampling. A sample that touches an unknown pixel is 0.
void resample(const Region& region, Pose pose, Plane<std::int32_t>& samples) {
  // A border of unknown pixels takes the samples that fall outside, and the spare bytes of 32-bit loads.
  constexpr int kStride = Region::kSide + 3;
  std::array<std::uint8_t, kStride*(kStride + 1)> bordered{};
  for (int y = 0; y < Region::kSide; ++y) {
    std::copy_n(&region.pixels[y * Region::kSide], Region::kSide, &bordered[(y + 1) * kStride + 1]);
  }

  const Words d;
  const auto zero = hn::Zero(d);
  const auto byte = hn::Set(d, 0xFF);
  const auto last = hn::Set(d, (Region::kSide + 1) * Pose::kUnit);
  const auto blend = [&](auto from, auto to, auto share) HWY_ATTR {
    return hn::Add(hn::ShiftLeft<8>(from), hn::Mul(hn::Sub(to, from), share));
  };
  constexpr int kCentre = (Region::kSide + 1) * Pose::kUnit / 2;
  const int first_x = kCentre - (Field::kSide - 1) * (pose.step_x - pose.step_y) / 2;
  const int first_y = kCentre - (Field::kSide - 1) * (pose.step_x + pose.step_y) / 2;
  for (int row = 0; row < Field::kSide; ++row) {
    for (int column = 0; column < Field::kSide; column += hn::Lanes(d)) {
      const auto columns = hn::Iota(d, column);
      const auto x = hn::Clamp(
          hn::Add(hn::Set(d, first_x - row * pose.step_y), hn::Mul(columns, hn::Set(d, pose.step_x))), zero,
          last);
      const auto y = hn::Clamp(
          hn::Add(hn::Set(d, first_y + row * pose.step_x), hn::Mul(columns, hn::Set(d, pose.step_y))), zero,
          last);
      const auto offset = hn::Add(hn::Mul(hn::ShiftRight<16>(y), hn::Set(d, kStride)), hn::ShiftRight<16>(x));
      const auto* pixels = reinterpret_cast<const std::int32_t*>(bordered.data());
      const auto upper = hn::GatherOffset(d, pixels, offset);
      const auto lower = hn::GatherOffset(d, pixels, hn::Add(offset, hn::Set(d, kStride)));
      const auto upper_left = hn::And(upper, byte);
      const auto upper_right = hn::And(hn::ShiftRight<8>(upper), byte);
      const auto lower_left = hn::And(lower, byte);
      const auto lower_right = hn::And(hn::ShiftRight<8>(lower), byte);

      const auto rightward = hn::And(hn::ShiftRight<8>(x), byte);
      const auto level =
          blend(blend(upper_left, upper_right, rightward), blend(lower_left, lower_right, rightward),
                hn::And(hn::ShiftRight<8>(y), byte));
      const auto darkest = hn::Min(hn::Min(upper_left, upper_right), hn::Min(lower_left, lower_right));
      hn::Store(hn::IfThenZeroElse(hn::Eq(darkest, zero), hn::ShiftRight<16 - kLevelBits>(level)), d,
                samples.cells() + row * Field::kStride + column);
    }
  }
}

// Seven binomial weights that sum to 64: a Gaussian of σ 1.22. Where either of two opposite cells is unknown
// the middle one stands in for both, so that a slope which ends at an edge is not taken for a line.
HWY_INLINE auto binomial(const std::int32_t* cells, int step) {
  const Words d;
  const auto middle = hn::LoadU(d, cells);
  const auto pair = [&](int distance) HWY_ATTR {
    const auto before = hn::LoadU(d, cells - distance * step);
    const auto after = hn::LoadU(d, cells + distance * step);
    return hn::IfThenElse(hn::Eq(hn::Min(before, after), hn::Zero(d)), hn::Add(middle, middle),
                          hn::Add(before, after));
  };
  const auto sum = hn::Add(hn::Add(hn::Mul(middle, hn::Set(d, 20)), hn::Mul(pair(1), hn::Set(d, 15))),
                           hn::Add(hn::Mul(pair(2), hn::Set(d, 6)), pair(3)));
  return hn::IfThenZeroElse(hn::Eq(middle, hn::Zero(d)), sum);
}

// Each sample's weighted excess over its neighbours. Without this step coarse shading, which strangers
// share, would decide the bits. Returns the mean size of the result.
int whiten(const Plane<std::int32_t>& samples, Plane<std::int32_t>& rows, Plane<std::int32_t>& excess) {
  const Words d;
  for (int at = 0; at < Field::kCells; at += hn::Lanes(d)) {
    hn::Store(binomial(samples.cells() + at, 1), d, rows.cells() + at);
  }
  // Sizes are summed without their lowest bits, so that the sum fits a lane.
  constexpr int kDroppedBits = 8;
  auto sizes = hn::Zero(d);
  auto known = hn::Zero(d);
  for (int at = 0; at < Field::kCells; at += hn::Lanes(d)) {
    const auto sample = hn::Load(d, samples.cells() + at);
    const auto difference = hn::Sub(hn::ShiftLeft<12>(sample), binomial(rows.cells() + at, Field::kStride));
    hn::Store(difference, d, excess.cells() + at);
    sizes = hn::Add(sizes, hn::ShiftRight<kDroppedBits>(hn::Abs(difference)));
    known = hn::Add(known, hn::Min(sample, hn::Set(d, 1)));
  }
  return hn::GetLane(hn::SumOfLanes(d, sizes)) / std::max(1, hn::GetLane(hn::SumOfLanes(d, known)))
         << kDroppedBits;
}

// Scales the excess to a mean size of `kMeanDetail`, so that neither exposure nor contrast matters.
void normalise(const Plane<std::int32_t>& excess, int mean_size, Plane<std::int16_t>& detail) {
  // A quarter of a grey level: anything less is rounding, and must stay inside the dead zone.
  constexpr int kLeastMeanSize = (64 * 64 << kLevelBits) / 4;
  constexpr int kGainBits = 18;
  mean_size = std::max(mean_size, kLeastMeanSize);
  const Words d;
  const auto most = hn::Set(d, kMostDetailInMeans * mean_size);
  const auto gain = hn::Set(d, (kMeanDetail << kGainBits) / mean_size);
  for (int at = 0; at < Field::kCells; at += hn::Lanes(d)) {
    const auto clipped = hn::Clamp(hn::Load(d, excess.cells() + at), hn::Neg(most), most);
    hn::Store(hn::DemoteTo(Halves(), hn::ShiftRight<kGainBits>(hn::Mul(clipped, gain))), Halves(),
              detail.cells() + at);
  }
}

// Overwrites each coin flip in `field` whose filter gives a clear response.
void mark_lines(const Plane<std::int16_t>& detail, const LineFilters& filters, Field& field) {
  const hn::CappedTag<std::int16_t, 32> d;
  const hn::Rebind<std::uint8_t, decltype(d)> bytes;
  const auto dead_zone = hn::Set(d, filters.dead_zone);
  // Vectors that share each broadcast weight. Only AVX-512 has the registers for two.
  constexpr int kVectors = hn::MaxLanes(d) == 32 ? 2 : 1;
  const int lanes = hn::Lanes(d);
  for (int at = 0; at < Field::kCells; at += kVectors * lanes) {
    if (at % Field::kStride >= Field::kSide) continue;
    hn::Vec<decltype(d)> responses[kVectors][kDirections];
    for (auto& each : responses) std::fill_n(each, kDirections, hn::Zero(d));
    for (const LineFilters::Tap& tap : filters.taps) {
      const std::int16_t* ahead = detail.cells() + at + (tap.y * Field::kStride + tap.x);
      const std::int16_t* behind = detail.cells() + at - (tap.y * Field::kStride + tap.x);
      HWY_UNROLL(2)
      for (int v = 0; v < kVectors; ++v) {
        const auto both = hn::Add(hn::LoadU(d, ahead + v * lanes), hn::LoadU(d, behind + v * lanes));
        HWY_UNROLL(8)
        for (int direction = 0; direction < kDirections; ++direction) {
          const auto weight = hn::Set(d, tap.weights[direction]);
          responses[v][direction] = hn::Add(responses[v][direction], hn::MulFixedPoint15(both, weight));
        }
      }
    }
    HWY_UNROLL(2)
    for (int v = 0; v < kVectors; ++v) {
      std::uint8_t* cells = &field.cells[at + v * lanes];
      auto bits = hn::PromoteTo(d, hn::LoadU(bytes, cells));
      HWY_UNROLL(8)
      for (int direction = 0; direction < kDirections; ++direction) {
        const auto bit = hn::Set(d, 1 << direction);
        bits = hn::Or(bits, hn::IfThenElseZero(hn::Gt(responses[v][direction], dead_zone), bit));
        bits = hn::AndNot(hn::IfThenElseZero(hn::Lt(responses[v][direction], hn::Neg(dead_zone)), bit), bits);
      }
      hn::StoreU(hn::DemoteTo(bytes, bits), bytes, cells);
    }
  }
}

// Filters spill over the edge of what is known, and that edge lies alike in every crop.
void restore_unknown(const Plane<std::int32_t>& samples, const Field& flips, Field& field) {
  const Words d;
  const hn::Rebind<std::uint8_t, Words> bytes;
  for (int at = 0; at < Field::kCells; at += hn::Lanes(d)) {
    const auto unknown = hn::Eq(hn::DemoteTo(bytes, hn::Load(d, samples.cells() + at)), hn::Zero(bytes));
    hn::StoreU(
        hn::IfThenElse(unknown, hn::LoadU(bytes, &flips.cells[at]), hn::LoadU(bytes, &field.cells[at])),
        bytes, &field.cells[at]);
  }
}

}  // namespace

void encode_field(const Region& region, const LineFilters& filters, Pose pose, const Field& flips,
                  Field& field) {
  struct Planes {
    Plane<std::int32_t> samples;
    Plane<std::int32_t> rows;
    Plane<std::int32_t> excess;
    Plane<std::int16_t> detail;
  } planes;
  resample(region, pose, planes.samples);
  normalise(planes.excess, whiten(planes.samples, planes.rows, planes.excess), planes.detail);
  mark_lines(planes.detail, filters, field);
  restore_unknown(planes.samples, flips, field);
}

}  // namespace thenar::elastic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace thenar::elastic {

Pose Pose::of(double degrees, double scale) {
  const double step = scale * kUnit * Region::kCoreSide / (2 * Code::kSide);
  const double angle = degrees * std::numbers::pi / 180;
  return {static_cast<std::int32_t>(std::lround(step * std::cos(angle))),
          static_cast<std::int32_t>(std::lround(step * std::sin(angle)))};
}

Field encode(const Region& region, Trait trait, Pose pose) {
  const Field flips = coin_flips(region);
  Field field = flips;
  THENAR_KERNEL(encode_field)(region, line_filters(trait), pose, flips, field);
  return field;
}

Code to_code(const Field& upright) {
  Code code;
  for (int y = 0; y < Code::kSide; ++y) {
    for (int x = 0; x < Code::kSide; ++x) {
      code.cells[y * Code::kSide + x] =
          upright.cells[(Field::kMargin + 2 * y) * Field::kStride + Field::kMargin + 2 * x];
    }
  }
  code.redundancy = measure_redundancy(code);
  return code;
}

}  // namespace thenar::elastic
#endif
