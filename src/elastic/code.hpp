#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace thenar::elastic {

/// Raise this with any change that alters the code of a region; stored codes are then derived again.
inline constexpr int kEngineVersion = 1;

/// What is stored of a region: at every second cell of a 64×64 grid, one bit for each of 8 directions,
/// set where a bright line runs that way and clear where a dark one does.
struct Code {
  static constexpr int kSide = 32;
  static constexpr int kBits = kSide * kSide * 8;
  static constexpr int kRedundancyUnit = 256;

  std::array<std::uint8_t, std::size_t{kSide} * kSide> cells{};
  /// How far the bits repeat each other, in `kRedundancyUnit`s: 1 for independent bits, more for blur or
  /// stripes. Chance agreement between two codes grows with it.
  std::uint16_t redundancy = 0;

  bool operator==(const Code&) const = default;
};

/// What a probe keeps of one pose: every cell of the grid, and a margin for the code to slide over.
struct Field {
  static constexpr int kMargin = 8;
  static constexpr int kSide = 2 * Code::kSide + 2 * kMargin;
  /// Cells from one row to the next. Those beyond `kSide` mean nothing.
  static constexpr int kStride = 96;
  static constexpr int kCells = kSide * kStride;

  std::array<std::uint8_t, kCells> cells{};
};

}  // namespace thenar::elastic
