#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace thenar::papers::thermal_stack {

using Signal = std::vector<std::uint8_t>;

/// §VI-B. Bit i of a pattern stands for the sample i − window / 2 places on; the ends of a signal repeat.
/// As it is first made, the filter changes nothing.
struct StackFilter {
  /// The filter whose positive Boolean function is true for the patterns in `on_set`, which has 2^window.
  static StackFilter from_on_set(const std::vector<bool>& on_set);

  /// Equations 12 and 13, as the maximum over the terms of the minimum over each term's samples.
  Signal apply(const Signal& signal) const;

  int window = 1;
  std::vector<std::uint16_t> terms = {1};  ///< The least patterns that are on.
};

/// Step 2 of the design: for each pattern, what its being on adds to the absolute error between the filtered
/// `observed` signals and the `desired` one.
std::vector<std::int64_t> pattern_costs(std::span<const Signal> observed, const Signal& desired, int window);

}  // namespace thenar::papers::thermal_stack
