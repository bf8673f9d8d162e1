#include "race.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

namespace thenar::bench {

void race(const std::string& title, const std::vector<Runner>& floors, const std::vector<Runner>& runners,
          int rounds) {
  std::vector<Runner> all = floors;
  all.insert(all.end(), runners.begin(), runners.end());
  std::vector<std::vector<double>> microseconds(all.size());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      const auto start = std::chrono::steady_clock::now();
      all[i].run();
      const std::chrono::duration<double, std::micro> taken = std::chrono::steady_clock::now() - start;
      microseconds[i].push_back(taken.count() / all[i].items);
    }
  }
  std::vector<double> medians;
  for (auto& times : microseconds) {
    std::ranges::sort(times);
    medians.push_back(times[times.size() / 2]);
  }
  const double floor = *std::min_element(medians.begin(), medians.begin() + std::ssize(floors));

  fmt::print("\n{}\n", title);
  for (std::size_t i = 0; i < all.size(); ++i) {
    const double ratio = medians[i] / floor;
    const std::string verdict = all[i].target == 0 ? ""
                                                   : fmt::format("  target {:g}×: {}", all[i].target,
                                                                 ratio <= all[i].target ? "met" : "MISSED");
    fmt::print("  {:<46}{:10.2f} µs {:7.2f}×{}\n", all[i].name, medians[i], ratio, verdict);
  }
}

}  // namespace thenar::bench
