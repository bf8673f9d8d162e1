#include "elastic/line_filters.hpp"

#include <cmath>
#include <numbers>

namespace thenar::elastic {
namespace {

// In cells of the 64×64 grid. Chosen for the widest gap between the worst genuine and best impostor pairs.
struct Gabor {
  double sigma_across;
  double sigma_along;
  double wavelength;
  int reach;
  double dead_zone;  // Share of the mean detail.
};

constexpr Gabor kPalmLines = {
    .sigma_across = 1.2, .sigma_along = 3.4, .wavelength = 3.8, .reach = 7, .dead_zone = 0.2};
constexpr Gabor kVeins = {.sigma_across = 1.8,
                          .sigma_along = 4.9,
                          .wavelength = 5.6,
                          .reach = kLongestFilterReach,
                          .dead_zone = 0.15};

void set_weights(std::vector<LineFilters::Tap>& taps, const Gabor& gabor, int direction) {
  const double angle = std::numbers::pi * direction / kDirections;
  struct Sample {
    double cells;  // The centre tap stands for one cell and every other for two.
    double envelope;
    double wave;
  };
  std::vector<Sample> samples;
  double envelope_sum = 0;
  double wave_sum = 0;
  for (const auto& tap : taps) {
    const double across = tap.x * std::cos(angle) + tap.y * std::sin(angle);
    const double along = tap.y * std::cos(angle) - tap.x * std::sin(angle);
    const Sample sample = {
        tap.x == 0 && tap.y == 0 ? 1.0 : 2.0,
        std::exp(-(std::pow(across / gabor.sigma_across, 2) + std::pow(along / gabor.sigma_along, 2)) / 2),
        std::cos(2 * std::numbers::pi * across / gabor.wavelength)};
    envelope_sum += sample.cells * sample.envelope;
    wave_sum += sample.cells * sample.envelope * sample.wave;
    samples.push_back(sample);
  }
  const auto weight = [&](const Sample& sample) {
    return sample.envelope * (sample.wave - wave_sum / envelope_sum);
  };
  double energy = 0;
  for (const Sample& sample : samples) energy += sample.cells * std::pow(weight(sample), 2);
  for (std::size_t i = 0; i < taps.size(); ++i) {
    // The centre is read twice like every other tap, so it takes half its weight.
    taps[i].weights[direction] =
        std::lround(32768 * weight(samples[i]) / std::sqrt(energy) * samples[i].cells / 2);
  }
}

LineFilters make_filters(const Gabor& gabor) {
  LineFilters filters{.dead_zone = static_cast<std::int16_t>(gabor.dead_zone * kMeanDetail)};
  for (int y = 0; y <= gabor.reach; ++y) {
    for (int x = y == 0 ? 0 : -gabor.reach; x <= gabor.reach; ++x) {
      if (x * x + y * y <= gabor.reach * (gabor.reach + 1)) filters.taps.push_back({x, y});
    }
  }
  for (int direction = 0; direction < kDirections; ++direction) set_weights(filters.taps, gabor, direction);
  return filters;
}

}  // namespace

const LineFilters& line_filters(Trait trait) {
  if (trait == Trait::palm) {
    static const LineFilters palm = make_filters(kPalmLines);
    return palm;
  }
  static const LineFilters vein = make_filters(kVeins);
  return vein;
}

}  // namespace thenar::elastic
