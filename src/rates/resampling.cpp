#include "rates/resampling.hpp"

#include <algorithm>
#include <cmath>

#include "base/parallel.hpp"
#include "rates/error_rates.hpp"
#include "rates/scramble.hpp"

namespace thenar {
namespace {

// Enough for 25 to lie beyond each end of an interval.
constexpr std::size_t kResamples = 1000;
constexpr double kOutsideInterval = 0.05;

std::vector<float> draw(std::size_t people, std::uint64_t resample) {
  std::vector<float> draws(people);
  for (std::size_t nth = 0; nth < people; ++nth)
    ++draws[(scramble(resample * people + nth) >> 32) * people >> 32];
  return draws;
}

}  // namespace

std::vector<std::optional<Interval>> resample_people(std::size_t people,
                                                     const std::function<Figures(Draws)>& measure) {
  std::vector<Figures> resamples(kResamples);
  in_parallel(kResamples, [&](std::size_t nth) { resamples[nth] = measure(draw(people, nth)); });

  std::vector<std::optional<Interval>> intervals(resamples.front().size());
  for (std::size_t figure = 0; figure < intervals.size(); ++figure) {
    std::vector<double> values;
    for (const Figures& figures : resamples) {
      if (figures[figure]) values.push_back(*figures[figure]);
    }
    if (values.empty() || people < 2) continue;
    std::ranges::sort(values);
    const auto beyond = static_cast<std::size_t>(kOutsideInterval / 2 * values.size());
    intervals[figure] = {values[beyond], values[values.size() - 1 - beyond]};
  }
  return intervals;
}

double unseen_rate(std::uint64_t trials) { return -std::expm1(std::log(kOutsideInterval) / trials); }

Rate as_rate(double value, std::optional<Interval> interval, std::uint64_t trials) {
  const auto [low, high] = interval.value_or(Interval{0, 1});
  const double unseen = unseen_rate(trials);
  return {value, std::min({low, value, 1 - unseen}), std::max({high, value, unseen})};
}

void ShareByPerson::add(std::uint32_t person, std::uint64_t part, std::uint64_t whole) {
  for (Count* count : {&counts_[person], &total_}) {
    count->part += part;
    count->whole += whole;
  }
}

std::optional<double> ShareByPerson::under(Draws draws) const {
  double part = 0;
  double whole = 0;
  for (const auto& [person, count] : counts_) {
    part += double{draws[person]} * count.part;
    whole += double{draws[person]} * count.whole;
  }
  return share(part, whole);
}

}  // namespace thenar
