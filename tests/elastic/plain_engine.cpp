#include "elastic/plain_engine.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "elastic/coin_flips.hpp"
#include "elastic/line_filters.hpp"
#include "elastic/match.hpp"
#include "elastic/redundancy.hpp"

namespace thenar::test::plain {
namespace {

using namespace elastic;

// A square of numbers that reads as 0 outside itself.
class Grid {
 public:
  template <typename Value>
  Grid(int side, const Value& value) : side_(side) {
    for (int i = 0; i < side * side; ++i) cells_.push_back(value(i % side, i / side));
  }

  std::int64_t operator()(int x, int y) const {
    return x < 0 || y < 0 || x >= side_ || y >= side_ ? 0 : cells_[y * side_ + x];
  }
  int side() const { return side_; }
  const std::vector<std::int64_t>& cells() const { return cells_; }

 private:
  int side_;
  std::vector<std::int64_t> cells_;
};

Grid resample(const Region& region, Pose pose) {
  const Grid pixels(Region::kSide, [&](int x, int y) { return region.pixels[y * Region::kSide + x]; });
  return {Field::kSide, [&](int column, int row) -> std::int64_t {
            constexpr int kCentre = (Region::kSide - 1) * Pose::kUnit / 2;
            const int x = kCentre - (Field::kSide - 1) * (pose.step_x - pose.step_y) / 2 +
                          column * pose.step_x - row * pose.step_y;
            const int y = kCentre - (Field::kSide - 1) * (pose.step_x + pose.step_y) / 2 +
                          column * pose.step_y + row * pose.step_x;
            std::int64_t sum = 0;
            for (const int down : {0, 1}) {
              for (const int right : {0, 1}) {
                const std::int64_t pixel = pixels((x >> 16) + right, (y >> 16) + down);
                if (pixel == Region::kUnknown) return 0;
                const auto weight = [](int at, int far) {
                  return far != 0 ? at >> 8 & 255 : 256 - (at >> 8 & 255);
                };
                sum += pixel * weight(x, right) * weight(y, down);
              }
            }
            return sum >> 12;
          }};
}

Grid smoothed(const Grid& cells, int right, int down) {
  constexpr std::array kBinomial = {1, 6, 15, 20, 15, 6, 1};
  return {Field::kSide, [&](int x, int y) {
            std::int64_t sum = 0;
            for (int step = -3; step <= 3 && cells(x, y) != 0; ++step) {
              const std::int64_t cell = cells(x + step * right, y + step * down);
              const std::int64_t opposite = cells(x - step * right, y - step * down);
              sum += kBinomial[step + 3] * (cell != 0 && opposite != 0 ? cell : cells(x, y));
            }
            return sum;
          }};
}

Grid whiten(const Grid& samples) {
  const Grid surroundings = smoothed(smoothed(samples, 1, 0), 0, 1);
  return {Field::kSide, [&](int x, int y) { return 64 * 64 * samples(x, y) - surroundings(x, y); }};
}

Grid normalise(const Grid& excess, const Grid& samples) {
  std::int64_t sizes = 0;
  for (const std::int64_t cell : excess.cells()) sizes += std::abs(cell) >> 8;
  const auto known = std::ssize(samples.cells()) - std::ranges::count(samples.cells(), 0);
  const std::int64_t mean = std::max<std::int64_t>(sizes / std::max<std::int64_t>(known, 1) << 8, 16384);
  const std::int64_t most = kMostDetailInMeans * mean;
  return {Field::kSide, [&](int x, int y) {
            return std::clamp(excess(x, y), -most, most) * ((kMeanDetail << 18) / mean) >> 18;
          }};
}

// The cost at each shift of a part that may move from there.
Grid loosened(const Grid& costs, Slack slack) {
  return {kShifts, [&](int x, int y) {
            std::int64_t best = costs(x, y);
            for (int to_y = std::max(y - slack.reach, 0); to_y <= std::min(y + slack.reach, kShifts - 1);
                 ++to_y) {
              for (int to_x = std::max(x - slack.reach, 0); to_x <= std::min(x + slack.reach, kShifts - 1);
                   ++to_x) {
                best = std::min(
                    best, costs(to_x, to_y) + slack.step_cost * (std::abs(to_x - x) + std::abs(to_y - y)));
              }
            }
            return best;
          }};
}

// The cost at each shift of the square of the code that starts at (left, top).
Grid costs_of(const Field& field, const Code& code, int left, int top, int side) {
  if (side == kBlockSide) {
    return {kShifts, [&](int shift_x, int shift_y) {
              int bits = 0;
              for (int y = top; y < top + side; ++y) {
                for (int x = left; x < left + side; ++x) {
                  bits += std::popcount<unsigned>(
                      code.cells[y * Code::kSide + x] ^
                      field.cells[(2 * y + shift_y) * Field::kStride + 2 * x + shift_x]);
                }
              }
              return bits;
            }};
  }
  const int half = side / 2;
  const auto part = [&](int right, int down) {
    return loosened(costs_of(field, code, left + right, top + down, half),
                    half == kBlockSide ? kBlockSlack : kQuadrantSlack);
  };
  const std::array parts = {part(0, 0), part(half, 0), part(0, half), part(half, half)};
  return {kShifts,
          [&](int x, int y) { return parts[0](x, y) + parts[1](x, y) + parts[2](x, y) + parts[3](x, y); }};
}

}  // namespace

Field encode(const Region& region, Trait trait, Pose pose) {
  const Grid samples = resample(region, pose);
  const Grid detail = normalise(whiten(samples), samples);
  const LineFilters& filters = line_filters(trait);
  Field field = coin_flips(region);
  for (int y = 0; y < Field::kSide; ++y) {
    for (int x = 0; x < Field::kSide; ++x) {
      if (samples(x, y) == 0) continue;
      std::array<std::int64_t, kDirections> responses{};
      for (const auto& tap : filters.taps) {
        const std::int64_t both = detail(x + tap.x, y + tap.y) + detail(x - tap.x, y - tap.y);
        for (int i = 0; i < kDirections; ++i) responses[i] += (both * tap.weights[i] + (1 << 14)) >> 15;
      }
      std::uint8_t& cell = field.cells[y * Field::kStride + x];
      for (int i = 0; i < kDirections; ++i) {
        if (responses[i] > filters.dead_zone) cell |= 1 << i;
        if (responses[i] < -filters.dead_zone) cell &= ~(1 << i);
      }
    }
  }
  return field;
}

int cost(const Field& field, const Code& code) {
  return static_cast<int>(std::ranges::min(costs_of(field, code, 0, 0, Code::kSide).cells()));
}

int redundancy(const Code& code) {
  const int cells = std::ssize(code.cells);
  double sum = 0;
  for (const int turn : {-1, 0, 1}) {
    for (int y = -kRedundancyReach; y <= kRedundancyReach; ++y) {
      for (int x = -kRedundancyReach; x <= kRedundancyReach; ++x) {
        int agreement = Code::kBits;
        for (int at = 0; at < cells; ++at) {
          const std::uint8_t other = code.cells[(at + y * Code::kSide + x + cells) % cells];
          agreement -= 2 * std::popcount<unsigned>(code.cells[at] ^ std::rotl(other, turn));
        }
        sum += 1.0 * agreement * agreement;
      }
    }
  }
  return static_cast<int>(std::sqrt(sum) * Code::kRedundancyUnit / Code::kBits);
}

}  // namespace thenar::test::plain
