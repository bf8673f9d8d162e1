#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "hand/region.hpp"

namespace thenar::elastic {

/// Raise this with any change that alters the sketch of a region; stored sketches are then derived again.
inline constexpr int kSketchVersion = 1;

/// A region's broad lines in an eighth of a code's bits: 4 directions at each of 16×16 cells. Sketches are
/// compared rigidly, which is enough to rule out most of a gallery.
struct Sketch {
  static constexpr int kBits = 1024;
  static constexpr int kWords = kBits / 32;

  std::array<std::uint32_t, kWords> words{};
};

/// The sketch to store.
Sketch to_sketch(const Region& region);

/// A probe's sketches, at the shifts and turns by which two captures of a hand may differ.
std::vector<Sketch> sketch_views(const Region& region);

/// Stored sketches side by side, so that each lane of a vector works on one and nothing is summed across
/// lanes.
struct alignas(64) SketchBlock {
  static constexpr std::size_t kSize = 16;

  void set(std::size_t place, const Sketch& sketch) {
    for (int word = 0; word < Sketch::kWords; ++word) words[word][place] = sketch.words[word];
  }

  std::array<std::array<std::uint32_t, kSize>, Sketch::kWords> words{};
};

/// For each sketch of `blocks`, the number of bits by which it differs from the nearest of `views`.
void least_distances(std::span<const Sketch> views, std::span<const SketchBlock> blocks,
                     std::span<std::uint16_t> distances);

}  // namespace thenar::elastic
