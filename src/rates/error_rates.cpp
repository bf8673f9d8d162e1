#include "rates/error_rates.hpp"

#include <algorithm>
#include <utility>

namespace thenar {
namespace {

// Rates such as 1e-3 are not exact in binary, and must still be met by exactly 3 in 3,000.
constexpr double kRoundingAllowance = 1 + 1e-12;

struct Rates {
  double fmr;
  double fnmr;
};

// At every threshold, from one that accepts all pairs to one that accepts none.
std::vector<Rates> trade_off(const ScoreCounts& genuine, const ScoreCounts& impostor) {
  std::vector<Rates> curve;
  if (genuine.total() == 0 || impostor.total() == 0) return curve;
  std::uint64_t accepted = impostor.total();
  std::uint64_t rejected = 0;
  for (std::size_t step = 0; step <= std::max(genuine.steps(), impostor.steps()); ++step) {
    curve.push_back({*share(accepted, impostor.total()), *share(rejected, genuine.total())});
    accepted -= impostor.at_step(step);
    rejected += genuine.at_step(step);
  }
  return curve;
}

}  // namespace

std::optional<double> share(std::uint64_t part, std::uint64_t whole) {
  if (whole == 0) return std::nullopt;
  return static_cast<double>(part) / static_cast<double>(whole);
}

std::optional<double> equal_error_rate(const ScoreCounts& genuine, const ScoreCounts& impostor) {
  const auto curve = trade_off(genuine, impostor);
  if (curve.empty()) return std::nullopt;
  const Rates best = std::ranges::min(
      curve, {}, [](Rates at) { return std::pair(std::max(at.fmr, at.fnmr), at.fmr + at.fnmr); });
  return (best.fmr + best.fnmr) / 2;
}

std::optional<double> fnmr_at_fmr(const ScoreCounts& genuine, const ScoreCounts& impostor, double fmr) {
  for (const Rates rates : trade_off(genuine, impostor)) {
    if (rates.fmr <= fmr * kRoundingAllowance) return rates.fnmr;
  }
  return std::nullopt;
}

bool can_measure(const ScoreCounts& impostor, double fmr) {
  return static_cast<double>(impostor.total()) * fmr * kRoundingAllowance >= 3;
}

}  // namespace thenar
