#pragma once

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace thenar {

/// Runs `make(i)` for each i below `count` on all cores, and hands each result to `take(i, result)` in order,
/// one at a time. Only a few results wait at once. An exception from either stops the work and is rethrown.
template <typename Make, typename Take>
void make_in_parallel_take_in_order(std::size_t count, const Make& make, const Take& take) {
  using Made = std::invoke_result_t<Make, std::size_t>;
  std::size_t started = 0;
  std::size_t taken = 0;
  const auto next = [&](tbb::flow_control& flow) {
    if (started == count) flow.stop();
    return started++;
  };
  tbb::parallel_pipeline(4 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()),
                         tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, next) &
                             tbb::make_filter<std::size_t, Made>(tbb::filter_mode::parallel, make) &
                             tbb::make_filter<Made, void>(tbb::filter_mode::serial_in_order, [&](Made made) {
                               take(taken++, std::move(made));
                             }));
}

}  // namespace thenar
