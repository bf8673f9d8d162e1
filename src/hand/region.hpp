#pragma once

#include <array>
#include <cstdint>

namespace thenar {

/// The aligned square of a capture, fingers up, with a margin of its surroundings.
/// Levels are stretched to 1..255; 0 marks a pixel that is off the hand or outside the picture.
struct Region {
  static constexpr int kCoreSide = 80;
  static constexpr int kMargin = 12;
  static constexpr int kSide = kCoreSide + 2 * kMargin;
  static constexpr std::uint8_t kUnknown = 0;

  std::array<std::uint8_t, std::size_t{kSide} * kSide> pixels{};
};

}  // namespace thenar
