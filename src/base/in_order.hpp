#pragma once

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace thenar {

/// Runs `make(i)` for each i below `count` on all cores, and hands each result to `take(i, result)` in order,
/// one at a time. Only a few results wait at once. An exception from either stops the work and is rethrown.
template <typename Make, typename Take>
void make_in_parallel_take_in_order(std::size_t count, const Make& make, const Take& take) {
  // Results wait here and not in the pipeline, which does not destroy those that an exception strands.
  std::vector<std::optional<std::invoke_result_t<Make, std::size_t>>> waiting(
      4 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
  std::size_t started = 0;
  const auto next = [&](tbb::flow_control& flow) {
    if (started == count) flow.stop();
    return started++;
  };
  const auto make_one = [&](std::size_t i) {
    waiting[i % waiting.size()].emplace(make(i));
    return i;
  };
  const auto take_one = [&](std::size_t i) {
    auto& result = waiting[i % waiting.size()];
    take(i, std::move(*result));
    result.reset();
  };
  tbb::parallel_pipeline(
      waiting.size(), tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, next) &
                          tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, make_one) &
                          tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, take_one));
}

}  // namespace thenar
