#include "elastic/sketch.hpp"

#include <algorithm>
#include <bit>

#include "elastic/encode.hpp"

namespace thenar::elastic {
namespace {

// The grid is this much coarser than a code's, so that a line survives being a cell out of place.
constexpr double kCoarseness = 1.5;
constexpr int kSide = 16;
constexpr int kStride = 2;

// Weights 1 2 1 each way, against aliasing on the coarser grid. Pixels beside unknown ones are left alone.
Region smoothed(Region region) {
  for (const std::size_t step : {1, Region::kSide}) {
    const Region source = region;
    for (std::size_t at = step; at + step < source.pixels.size(); ++at) {
      const int before = source.pixels[at - step];
      const int here = source.pixels[at];
      const int after = source.pixels[at + step];
      const bool known = std::min({before, here, after}) != Region::kUnknown;
      region.pixels[at] = known ? (before + 2 * here + after + 2) / 4 : here;
    }
  }
  return region;
}

// The filters for veins are the broader, and serve palms better here than their own.
Field broad_lines(const Region& smooth, double degrees) {
  return encode(smooth, Trait::vein, Pose::of(degrees, kCoarseness));
}

Sketch sketch_at(const Field& field, int shift_x, int shift_y) {
  constexpr int kFirst = (Field::kSide - (kSide - 1) * kStride) / 2;
  std::array<std::uint8_t, sizeof(Sketch)> bytes{};
  for (int y = 0; y < kSide; ++y) {
    // Neighbouring directions repeat each other, so cells take the odd and the even ones in a checkerboard.
    const unsigned own = y % 2 == 0 ? 0xAA : 0x55;
    const std::uint8_t* cells =
        &field.cells[(kFirst + y * kStride + shift_y) * Field::kStride + kFirst + shift_x];
    for (int x = 0; x < kSide; x += 2)
      bytes[(y * kSide + x) / 2] = (cells[x * kStride] & own) | (cells[(x + 1) * kStride] & ~own);
  }
  return std::bit_cast<Sketch>(bytes);
}

}  // namespace

Sketch to_sketch(const Region& region) { return sketch_at(broad_lines(smoothed(region), 0), 0, 0); }

std::vector<Sketch> sketch_views(const Region& region) {
  struct Turn {
    double degrees;
    int squared_reach;  // In cells. Upright, it is about as far as a code slides.
    int parity;         // Each turn takes every second shift, and the others fill its gaps.
  };
  constexpr std::array<Turn, 3> kTurns = {{{0, 20, 0}, {-5, 13, 1}, {5, 13, 1}}};
  constexpr int kReach = 4;
  const Region smooth = smoothed(region);
  std::vector<Sketch> views;
  for (const Turn& turn : kTurns) {
    const Field field = broad_lines(smooth, turn.degrees);
    for (int y = -kReach; y <= kReach; ++y) {
      for (int x = -kReach; x <= kReach; ++x)
        if (x * x + y * y <= turn.squared_reach && ((x + y) & 1) == turn.parity)
          views.push_back(sketch_at(field, x, y));
    }
  }
  return views;
}

}  // namespace thenar::elastic
