// Checks the scores' calibration on other people's manifests, and fits it again.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <span>

#include "sample.hpp"
#include "score/calibration.hpp"

namespace thenar::bench {
namespace {

// Enough for a rate of 1e-5.
constexpr std::size_t kMostRows = 1500;
// A rate is measured where this many false matches are expected.
constexpr double kLeastExpected = 10;

// A share of strangers that reached a prominence, as the odds against it for one pose.
struct Observation {
  double log_odds;
  double prominence;
};

std::vector<Observation> observe(const Outcome& outcome) {
  std::vector<Observation> seen;
  for (double rate = 1e-2; rate * outcome.impostors.size() >= kLeastExpected; rate /= 10) {
    seen.push_back({std::log10(outcome.poses * (1 / rate - 1)),
                    outcome.impostors[static_cast<std::size_t>(rate * outcome.impostors.size())]});
  }
  return seen;
}

// The steepest fall that any long run supports, and then the lowest line that no observation lies above.
Tail fit(const std::vector<std::vector<Observation>>& runs) {
  std::vector<double> decades;
  for (const auto& run : runs) {
    if (run.size() < 2) continue;
    decades.push_back((run.back().prominence - run[0].prominence) / (run.back().log_odds - run[0].log_odds));
  }
  if (decades.empty()) throw std::invalid_argument("fitting needs 10,000 impostor pairs of a trait");
  std::ranges::sort(decades);
  Tail tail{.even_odds = 0, .decade = decades[decades.size() * 3 / 4]};
  for (const auto& run : runs) {
    for (const auto [log_odds, prominence] : run)
      tail.even_odds = std::max(tail.even_odds, prominence - tail.decade * log_odds);
  }
  return tail;
}

void print_row(const Fault& fault, Trait trait, const Outcome& outcome) {
  const auto share_from = [&](const std::vector<float>& pairs, double score) {
    const auto passes = [&](float prominence) {
      return calibrated_score(trait, prominence, outcome.poses).value >= score;
    };
    return 1.0 * std::ranges::count_if(pairs, passes) / pairs.size();
  };
  fmt::print("  {:<22}{:7.1f}%", fault.name, 100 * outcome.refused);
  if (!outcome.genuine.empty()) fmt::print("{:8.2f}%", 100 * (1 - share_from(outcome.genuine, 6)));
  for (int score = 2; std::pow(10, -score) * outcome.impostors.size() >= kLeastExpected; ++score) {
    fmt::print("{:9.2f}", share_from(outcome.impostors, score) * std::pow(10, score));
  }
  fmt::print("\n");
  std::fflush(stdout);
}

void calibrate(std::span<char*> manifests) {
  if (manifests.empty()) throw std::invalid_argument("give one or more manifests, each of one trait");
  std::map<Trait, std::vector<std::vector<Observation>>> runs;
  for (const char* manifest : manifests) {
    const Sample sample(manifest, kMostRows);
    fmt::print("{}\n  fault on both sides    refused     FNMR  measured over nominal FMR at 1e-2, 1e-3...\n",
               manifest);
    for (const Fault& fault : camera_faults()) {
      const Outcome outcome = sample.under(fault);
      print_row(fault, sample.trait(), outcome);
      if (fault.fitted) runs[sample.trait()].push_back(observe(outcome));
    }
  }
  for (const auto& [trait, seen] : runs) {
    const Tail tail = fit(seen);
    fmt::print("{} tail, for src/score/calibration.cpp: {{.even_odds = {:.4f}, .decade = {:.4f}}}\n",
               name_of(trait), tail.even_odds, tail.decade);
  }
}

}  // namespace
}  // namespace thenar::bench

int main(int argc, char** argv) try {
  thenar::bench::calibrate(std::span(argv, argc).subspan(1));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "thenar_calibrate: %s\n", error.what());
  return 2;
}
