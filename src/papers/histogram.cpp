#include "papers/histogram.hpp"

namespace thenar::papers {

std::array<int, 256> histogram_of(const cv::Mat1b& levels) {
  // Neighbours are mostly alike, and with one table each count would wait for the one before.
  constexpr int kTables = 8;
  std::array<std::array<int, 256>, kTables> tables{};
  const int width = levels.cols;
  for (int y = 0; y < levels.rows; ++y) {
    const uchar* row = levels[y];
    int x = 0;
    for (; x + kTables <= width; x += kTables) {
      for (int i = 0; i < kTables; ++i) ++tables[i][row[x + i]];
    }
    for (; x < width; ++x) ++tables[0][row[x]];
  }
  std::array<int, 256> counts{};
  for (const auto& table : tables) {
    for (int level = 0; level < 256; ++level) counts[level] += table[level];
  }
  return counts;
}

}  // namespace thenar::papers
