#include "thenar/batch.hpp"

#include <array>
#include <atomic>
#include <exception>
#include <optional>

#include "base/parallel.hpp"
#include "thenar/compare.hpp"

namespace thenar {

std::vector<Result<Template>> make_templates(std::size_t count,
                                             const std::function<Result<Template>(std::size_t)>& make) {
  std::vector<std::optional<Result<Template>>> made(count);
  std::vector<std::exception_ptr> failures(count);
  // They are begun in order, so when one fails, every earlier one is under way or done.
  std::atomic<std::size_t> next = 0;
  in_parallel(count, [&](std::size_t /*turn*/) {
    const std::size_t nth = next++;
    try {
      if (nth < count) made[nth] = make(nth);
    } catch (...) {
      failures[nth] = std::current_exception();
      next = count;
    }
  });
  std::vector<Result<Template>> all;
  all.reserve(count);
  for (std::size_t nth = 0; nth < count; ++nth) {
    if (failures[nth]) std::rethrow_exception(failures[nth]);
    all.push_back(std::move(made[nth]).value());
  }
  return all;
}

Comparison compare_pairs(std::span<const Template> pairs, double fmr) {
  std::array<std::vector<Template>, 2> sides;
  for (std::size_t nth = 0; nth < pairs.size(); ++nth) sides[nth % 2].push_back(pairs[nth]);
  return compare(sides[0], sides[1], fmr);
}

}  // namespace thenar
