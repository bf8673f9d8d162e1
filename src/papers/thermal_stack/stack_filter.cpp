#include "papers/thermal_stack/stack_filter.hpp"

#include <algorithm>
#include <bit>

namespace thenar::papers::thermal_stack {
namespace {

constexpr int kTopLevel = 255;

Signal padded(const Signal& signal, int window) {
  Signal longer(signal.size() + window - 1, signal.back());
  std::ranges::copy(signal, std::fill_n(longer.begin(), window / 2, signal.front()));
  return longer;
}

}  // namespace

StackFilter StackFilter::from_on_set(const std::vector<bool>& on_set) {
  StackFilter filter{std::countr_zero(on_set.size()), {}};
  for (unsigned pattern = 0; pattern < on_set.size(); ++pattern) {
    bool least = on_set[pattern];
    for (unsigned bit = 1; bit <= pattern; bit *= 2)
      least = least && ((pattern & bit) == 0 || !on_set[pattern ^ bit]);
    if (least) filter.terms.push_back(pattern);
  }
  return filter;
}

Signal StackFilter::apply(const Signal& signal) const {
  const Signal input = padded(signal, window);
  Signal output(signal.size());
  Signal lowest(signal.size());
  for (const unsigned term : terms) {
    std::ranges::fill(lowest, kTopLevel);
    for (int i = 0; i < window; ++i) {
      if ((term >> i & 1) != 0)
        std::transform(lowest.begin(), lowest.end(), input.begin() + i, lowest.begin(), std::ranges::min);
    }
    std::transform(output.begin(), output.end(), lowest.begin(), output.begin(), std::ranges::max);
  }
  return output;
}

std::vector<std::int64_t> pattern_costs(std::span<const Signal> observed, const Signal& desired, int window) {
  std::vector<std::int64_t> costs(std::size_t{1} << window);
  std::vector<std::pair<int, unsigned>> samples(window);
  for (const Signal& signal : observed) {
    const Signal input = padded(signal, window);
    for (std::size_t at = 0; at < desired.size(); ++at) {
      for (int i = 0; i < window; ++i) samples[i] = {input[at + i], 1U << i};
      std::ranges::sort(samples);
      // All thresholds between two samples give one pattern. Those up to the desired level want it on.
      std::size_t pattern = costs.size() - 1;
      int from = 0;
      const auto charge_up_to = [&](int to) {
        const int wanted = std::clamp<int>(desired[at], from, to);
        costs[pattern] += (to - wanted) - (wanted - from);
        from = to;
      };
      for (const auto& [level, bit] : samples) {
        charge_up_to(level);
        pattern ^= bit;
      }
      charge_up_to(kTopLevel);
    }
  }
  return costs;
}

}  // namespace thenar::papers::thermal_stack
