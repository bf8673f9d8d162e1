#include "rates/error_rates.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace thenar {
namespace {

// Rates such as 1e-3 are not exact in binary, and must still be met by exactly 3 in 3,000.
constexpr double kRoundingAllowance = 1 + 1e-12;

}  // namespace

std::optional<double> share(double part, double whole) {
  if (whole == 0) return std::nullopt;
  return part / whole;
}

bool can_measure(std::uint64_t trials, double rate) { return trials * rate * kRoundingAllowance >= 3; }

TradeOff::TradeOff(const std::vector<Bin>& bins)
    : steps_(bins.size() + 1, {std::numeric_limits<double>::infinity(), 0, 0}) {
  // Each sum starts from its own tail, where rounding would matter most.
  for (std::size_t rising = 0; rising < bins.size(); ++rising) {
    const std::size_t falling = bins.size() - 1 - rising;
    steps_[rising].threshold = bins[rising].score;
    steps_[rising + 1].false_non_matches = steps_[rising].false_non_matches + bins[rising].genuine;
    steps_[falling].false_matches = steps_[falling + 1].false_matches + bins[falling].impostor;
  }
}

std::optional<double> TradeOff::fmr(const Step& step) const { return share(step.false_matches, impostor()); }

std::optional<double> TradeOff::fnmr(const Step& step) const {
  return share(step.false_non_matches, genuine());
}

const TradeOff::Step& TradeOff::at(double threshold) const {
  return *std::ranges::lower_bound(steps_, threshold, {}, &Step::threshold);
}

std::optional<double> TradeOff::equal_error_rate() const {
  if (genuine() == 0 || impostor() == 0) return std::nullopt;
  // The larger rate is least on one side or the other of where the two cross. Thresholds further off may tie
  // with it, but would flatter: with few genuine pairs their mean can be half as much.
  const auto after =
      std::ranges::partition_point(steps_, [&](const Step& step) { return fmr(step) > fnmr(step); });
  const Step& best = std::ranges::min(after[-1], *after, {}, [&](const Step& step) {
    return std::pair(std::max(*fmr(step), *fnmr(step)), std::abs(*fmr(step) - *fnmr(step)));
  });
  return (*fmr(best) + *fnmr(best)) / 2;
}

std::optional<double> TradeOff::fnmr_at_fmr(double most) const {
  if (impostor() == 0) return std::nullopt;
  return fnmr(*std::ranges::partition_point(
      steps_, [&](const Step& step) { return *fmr(step) > most * kRoundingAllowance; }));
}

}  // namespace thenar
