#include "elastic/coin_flips.hpp"

#include <bit>
#include <cstring>

namespace thenar::elastic {
namespace {

static_assert(std::endian::native == std::endian::little, "codes are defined on little-endian words");

// SplitMix64. Its 64-bit state matters: two regions whose streams overlapped would match where both are
// smooth, and with 32 bits that would happen about as often as the default false match rate allows.
constexpr std::uint64_t kIncrement = 0x9E3779B97F4A7C15;

std::uint64_t mix(std::uint64_t word) {
  word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9;
  word = (word ^ (word >> 27)) * 0x94D049BB133111EB;
  return word ^ (word >> 31);
}

}  // namespace

Field coin_flips(const Region& region) {
  std::uint64_t state = 0;
  for (std::size_t at = 0; at < region.pixels.size(); at += sizeof state) {
    std::uint64_t word = 0;
    std::memcpy(&word, &region.pixels[at], sizeof word);
    state += mix(word ^ mix(at + kIncrement));
  }
  Field flips;
  for (std::size_t at = 0; at < flips.cells.size(); at += sizeof state) {
    const std::uint64_t word = mix(state += kIncrement);
    std::memcpy(&flips.cells[at], &word, sizeof word);
  }
  return flips;
}

}  // namespace thenar::elastic
