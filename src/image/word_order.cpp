#include "image/word_order.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <span>

namespace thenar {
namespace {

std::uint16_t swapped(std::uint16_t word) { return word << 8 | word >> 8; }

}  // namespace

void swap_bytes(cv::Mat1w& words) {
  for (int y = 0; y < words.rows; ++y) {
    for (std::uint16_t& word : std::span(words[y], words.cols)) word = swapped(word);
  }
}

void mend_byte_order(cv::Mat1w& words) {
  std::int64_t roughness = 0;
  std::int64_t roughness_if_swapped = 0;
  constexpr int kEnoughRows = 60;  // All those of the smallest sensor.
  for (int y = 0; y < words.rows; y += std::max(1, words.rows / kEnoughRows)) {
    const std::span row(words[y], words.cols);
    for (std::size_t x = 1; x < row.size(); ++x) {
      roughness += std::abs(row[x] - row[x - 1]);
      roughness_if_swapped += std::abs(swapped(row[x]) - swapped(row[x - 1]));
    }
  }
  if (2 * roughness_if_swapped < roughness) swap_bytes(words);
}

}  // namespace thenar
