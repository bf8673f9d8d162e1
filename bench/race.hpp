#pragma once

#include <functional>
#include <string>
#include <vector>

namespace thenar::bench {

struct Runner {
  std::string name;
  std::function<void()> run;
  int items = 1;      ///< What one run does this many of; times are per item.
  double target = 0;  ///< The most that its ratio should be, or 0 for no target.
};

/// Prints the median time of each runner, and its ratio to the fastest of `floors`. All take turns, round
/// after round, so that a change in clock speed or load reaches them alike.
void race(const std::string& title, const std::vector<Runner>& floors, const std::vector<Runner>& runners,
          int rounds);

/// Makes the compiler produce a value that nothing else uses.
template <typename Value>
void keep(const Value& value) {
  asm volatile("" : : "m"(value) : "memory");
}

}  // namespace thenar::bench
