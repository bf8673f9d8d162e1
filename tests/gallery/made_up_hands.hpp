#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

#include "elastic/encode.hpp"
#include "template/format.hpp"

namespace thenar::test {

/// Texture that stands for a hand. It is far quicker to make than a drawn hand, and needs no hand finder.
struct MadeUpCapture {
  std::uint32_t hand = 0;
  std::uint32_t capture = 0;  ///< Decides the noise, and a shift of up to 2 pixels.
  Trait trait = Trait::palm;
  double sensor_pattern = 0;  ///< The strength, against the skin's, of a texture that every hand shares.
  Framing framing = Framing::crop;
};

inline Template made_up(const MadeUpCapture& wanted) {
  constexpr int kSide = Region::kSide + 8;
  const auto texture = [](std::uint32_t seed) {
    // The engine's output, unlike a distribution's, is the same in every standard library.
    std::mt19937 dice(seed);
    std::vector<int> levels(std::size_t{kSide} * kSide);
    for (int& level : levels) level = static_cast<int>(dice() % 65) - 32;
    for (const std::size_t step : {1, kSide, 1, kSide})
      for (std::size_t at = 0; at + step < levels.size(); ++at) levels[at] += levels[at + step];
    return levels;
  };
  static const auto pattern = texture(0xFFFFFFFF);
  const auto skin = texture(2 * wanted.hand + (wanted.trait == Trait::vein ? 1 : 0));
  std::minstd_rand noise(1 + wanted.hand * 1009 + wanted.capture);
  const int shift = static_cast<int>(wanted.capture % 3 + wanted.capture / 3 % 3 * kSide);

  Template::Content content{wanted.trait, wanted.framing};
  for (int y = 0; y < Region::kSide; ++y) {
    for (int x = 0; x < Region::kSide; ++x) {
      const int at = y * kSide + x;
      const double level = (skin[at + shift] + wanted.sensor_pattern * pattern[at]) / 4;
      content.region.pixels[y * Region::kSide + x] =
          std::clamp(static_cast<int>(level + 120 + static_cast<int>(noise() % 17)), 1, 255);
    }
  }
  content.code = to_code(encode(content.region, content.trait, elastic::Pose::upright()));
  return Template::from_bytes(write_template(content));
}

inline std::vector<Template> palm(std::uint32_t hand, std::uint32_t capture = 0) {
  return {made_up({hand, capture})};
}

inline std::vector<Template> vein(std::uint32_t hand, std::uint32_t capture = 0) {
  return {made_up({hand, capture, Trait::vein})};
}

inline std::vector<Template> joined(std::vector<Template> first, const std::vector<Template>& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

inline std::vector<Template> both(std::uint32_t hand, std::uint32_t capture = 0) {
  return joined(palm(hand, capture), vein(hand, capture));
}

}  // namespace thenar::test
