#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "thenar/capture.hpp"

namespace thenar::elastic {

inline constexpr int kDirections = 8;
inline constexpr int kLongestFilterReach = 9;

/// Eight even Gabor filters, 22.5° apart, each with zero mean and unit energy.
struct LineFilters {
  /// An even filter weighs the cells at (x, y) and (-x, -y) alike, so one tap stands for both.
  struct Tap {
    int x = 0;
    int y = 0;
    std::array<std::int16_t, kDirections> weights{};  ///< In units of 2^-15.
  };

  std::vector<Tap> taps;
  /// Responses no larger than this, in units of 1/`kMeanDetail` of the region's mean detail, are replaced
  /// by coin flips. Otherwise smooth skin would take the bits of the nearest line, as a stranger's does.
  std::int16_t dead_zone = 0;
};

/// Detail is scaled to this mean size before filtering, and clipped so that no response overflows 16 bits.
inline constexpr int kMeanDetail = 256;
inline constexpr int kMostDetailInMeans = 10;

const LineFilters& line_filters(Trait trait);

}  // namespace thenar::elastic
