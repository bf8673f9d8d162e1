#include <fmt/core.h>

#include <stdexcept>

#include "bare_loops.hpp"
#include "elastic/encode.hpp"
#include "elastic/match.hpp"
#include "elastic/sketch.hpp"
#include "race.hpp"
#include "speed.hpp"
#include "template/content.hpp"
#include "thenar/compare.hpp"
#include "thenar/runtime.hpp"

namespace thenar::bench {
namespace {

// A megabyte of codes, so that they stream in from beyond the L1 cache as a gallery's do.
constexpr int kCodes = 1000;

std::vector<Runner> floors_for(simd::Level level) {
  const auto loops = bare_loops(level);
  std::vector<Runner> floors;
  for (const BareLoop& loop : loops) {
    if (loop.count_bits() != loops.front().count_bits())
      throw std::logic_error("the bare loops count different bits");
    floors.push_back({loop.name,
                      [loop] {
                        for (int i = 0; i < kCodes; ++i) keep(loop.count_bits());
                      },
                      kCodes});
  }
  return floors;
}

}  // namespace

void race_comparisons(const Template& sample) {
  const Region& region = sample.content().region;
  const auto upright = elastic::Pose::upright();
  const elastic::Field field = encode(region, Trait::palm, upright);
  const std::vector<elastic::Code> codes(kCodes, sample.content().code);
  std::vector<std::uint16_t> costs(kCodes);
  const std::vector<Template> references(kCodes, sample);
  const Probe probe(sample);
  const auto views = elastic::sketch_views(region);
  std::vector<elastic::SketchBlock> sketches(kCodes / 8);
  std::vector<std::uint16_t> distances(sketches.size() * elastic::SketchBlock::kSize);
  const auto sketched_bits = static_cast<int>(distances.size() * views.size() * elastic::Sketch::kBits);
  race(fmt::format("Comparing, on {}", simd_target()), floors_for(simd::level()),
       {{"one comparison at one pose", [&] { lower_costs(field, codes, costs); }, kCodes, 1.5},
        {"as many bits of a large search's first round", [&] { least_distances(views, sketches, distances); },
         sketched_bits / (elastic::Code::kBits * elastic::kShifts * elastic::kShifts)},
        {"a score at all poses, one of many", [&] { keep(probe.scores(references)); }, kCodes},
        {"a score at all poses, alone", [&] { keep(probe.score(sample)); }},
        {"encoding one pose of a palm", [&] { keep(encode(region, Trait::palm, upright)); }},
        {"encoding one pose of veins", [&] { keep(encode(region, Trait::vein, upright)); }},
        {"preparing a probe", [&] { keep(Probe(sample)); }}},
       101);
}

}  // namespace thenar::bench
