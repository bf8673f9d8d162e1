#include <hwy/targets.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "elastic/line_filters.hpp"
#include "elastic/match.hpp"
#include "elastic/plain_engine.hpp"
#include "support/simd_targets.hpp"

namespace thenar::elastic {
namespace {

using test::on_every_target;

template <typename Level>
Region region_of(const Level& level) {
  Region region;
  for (int i = 0; i < std::ssize(region.pixels); ++i)
    region.pixels[i] = level(i % Region::kSide, i / Region::kSide);
  return region;
}

// Skin-like, and then the extremes of the arithmetic.
std::vector<Region> varied_regions() {
  std::mt19937 random(1);
  return {region_of([&](int x, int y) { return 128 + 60 * std::sin(x * y / 90.0) + random() % 20; }),
          region_of([&](int x, int y) {
            return std::hypot(x - 40, y - 60) > 45 || random() % 50 == 0 ? 0 : 1 + random() % 255;
          }),
          region_of([](int x, int) { return x % 5 < 2 ? 1 : 255; }),
          region_of([](int x, int y) { return x == 50 || y == 31 ? 255 : 1; }),
          region_of([](int x, int y) { return 100 + (x + y) / 40; }),
          Region{}};
}

template <typename Cells>
Cells random_cells(std::mt19937& random) {
  Cells made;
  std::ranges::generate(made.cells, std::ref(random));
  return made;
}

std::vector<std::uint8_t> meaningful_cells(const Field& field) {
  std::vector<std::uint8_t> cells;
  for (int at = 0; at < Field::kCells; ++at) {
    if (at % Field::kStride < Field::kSide) cells.push_back(field.cells[at]);
  }
  return cells;
}

int cost_of(const Field& field, const Code& code) {
  std::uint16_t cost = 0xFFFF;
  lower_costs(field, {&code, 1}, {&cost, 1});
  return cost;
}

// The code that lies in `field` when each cell is moved by `shift(x, y)`.
template <typename Shift>
Code code_within(const Field& field, const Shift& shift) {
  Code code;
  for (int y = 0; y < Code::kSide; ++y) {
    for (int x = 0; x < Code::kSide; ++x) {
      const auto [right, down] = shift(x, y);
      code.cells[y * Code::kSide + x] =
          field.cells[(Field::kMargin + 2 * y + down) * Field::kStride + Field::kMargin + 2 * x + right];
    }
  }
  return code;
}

TEST(Engine, EveryTargetEncodesAsThePlainLoopsDo) {
  const std::array poses = {Pose::upright(), Pose::of(-6, 1.1), Pose::of(37, 0.8)};
  int nth = 0;
  for (const Region& region : varied_regions()) {
    for (const Trait trait : {Trait::palm, Trait::vein}) {
      const Pose pose = poses[nth++ % poses.size()];
      const Field expected = test::plain::encode(region, trait, pose);
      const int redundancy =
          test::plain::redundancy(code_within(expected, [](int, int) { return std::pair(0, 0); }));
      on_every_target([&] {
        const Field field = encode(region, trait, pose);
        EXPECT_TRUE(meaningful_cells(field) == meaningful_cells(expected)) << "case " << nth;
        EXPECT_EQ(to_code(field).redundancy, redundancy) << "case " << nth;
      });
    }
  }
}

TEST(Engine, EveryTargetComparesAsThePlainLoopsDo) {
  std::mt19937 random(2);
  Field ones;
  ones.cells.fill(0xFF);
  for (const Field& field :
       {random_cells<Field>(random), encode(varied_regions()[0], Trait::palm, Pose::upright()), ones}) {
    std::vector<Code> codes = {Code{}, random_cells<Code>(random)};
    for (int i = 0; i < 6; ++i) {
      // Each block at a shift of its own, often at the edge of those tried.
      std::array<std::pair<int, int>, 16> shifts;
      const auto near = [&](int middle) {
        return std::clamp(middle + static_cast<int>(random() % 5) - 2, -8, 7);
      };
      std::ranges::generate(shifts, [&] { return std::pair(near(3 * i - 8), near(7 - 3 * i)); });
      codes.push_back(code_within(field, [&](int x, int y) { return shifts[y / 8 * 4 + x / 8]; }));
    }
    std::vector<std::uint16_t> expected(codes.size());
    std::ranges::transform(codes, expected.begin(),
                           [&](const Code& code) { return test::plain::cost(field, code); });
    on_every_target([&] {
      std::vector<std::uint16_t> costs(codes.size(), 0xFFFF);
      lower_costs(field, codes, costs);
      EXPECT_EQ(costs, expected);
    });
  }
}

TEST(Engine, MovingTheWholeIsFreeAndMovingAPartIsCharged) {
  std::mt19937 random(3);
  const auto field = random_cells<Field>(random);
  const auto cost = [&](const auto& shift) { return cost_of(field, code_within(field, shift)); };
  EXPECT_EQ(cost([](int, int) { return std::pair(-8, 7); }), 0);
  EXPECT_EQ(cost([](int x, int y) { return x < 8 && y < 8 ? std::pair(1, -1) : std::pair(0, 0); }), 2 * 4);
  // One step of the quadrant costs 10, and one of each of its blocks would cost 16.
  EXPECT_EQ(cost([](int x, int y) { return std::pair(x >= 16 && y >= 16 ? 3 : 0, 0); }), 3 * 10);
}

TEST(Engine, ACostIsOnlyEverLowered) {
  std::mt19937 random(4);
  const auto code = random_cells<Code>(random);
  std::uint16_t cost = 17;
  lower_costs(random_cells<Field>(random), {&code, 1}, {&cost, 1});
  EXPECT_EQ(cost, 17);
}

TEST(Engine, RegionsWithoutLinesAreNoMoreAlikeThanChance) {
  const auto flat = [](int level) {
    return encode(region_of([&](int, int) { return level; }), Trait::palm, Pose::upright());
  };
  EXPECT_LT(similarity(cost_of(flat(100), to_code(flat(101)))), 0.08);
}

TEST(Engine, NoFilterCanOverflowSixteenBits) {
  for (const Trait trait : {Trait::palm, Trait::vein}) {
    const auto& taps = line_filters(trait).taps;
    for (int direction = 0; direction < kDirections; ++direction) {
      double gain = 0;
      for (const auto& tap : taps) gain += 2 * std::abs(tap.weights[direction]) / 32768.0;
      EXPECT_LT(gain * kMeanDetail * kMostDetailInMeans + taps.size(), 32767);
    }
  }
}

TEST(Engine, RunsOnTheBestTargetThatTheProcessorHas) {
#if defined(__x86_64__)
  const bool avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw");
  const bool counts_bits = __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512vbmi2");
  if (avx512 && counts_bits) {
    // Later versions of Highway tell some processors of this kind apart.
    EXPECT_TRUE(simd_target().starts_with("AVX3_")) << simd_target();
  } else if (__builtin_cpu_supports("avx2")) {
    EXPECT_EQ(simd_target(), avx512 ? "AVX3" : "AVX2");
  }
  // Highway's own library is the judge of what the processor has.
  std::vector<std::string_view> expected;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets())
    if (target >= HWY_AVX3_DL) expected.insert(expected.begin(), hwy::TargetName(target));
  std::vector<std::string_view> used;
  test::on_every_target([&] { used.push_back(simd_target()); });
  EXPECT_EQ(used, expected);
#endif
}

}  // namespace
}  // namespace thenar::elastic
