#include "base/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace thenar {
namespace {

bool may_use_threads() {
  return tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism) > 1;
}

// In the default context, an exception in any enclosing algorithm would make this one return half done.
template <typename Algorithm>
void run_apart(const Algorithm& algorithm) {
  tbb::task_group_context own(tbb::task_group_context::isolated);
  tbb::this_task_arena::isolate([&] { algorithm(own); });
}

}  // namespace

void in_parts(std::size_t count, std::size_t part,
              const std::function<void(std::size_t, std::size_t)>& work) {
  const std::size_t parts = (count + part - 1) / part;
  const auto run = [&](std::size_t nth) { work(nth * part, std::min(count, (nth + 1) * part)); };
  if (parts > 1 && may_use_threads()) {
    run_apart([&](auto& context) { tbb::parallel_for(std::size_t{0}, parts, run, context); });
    return;
  }
  for (std::size_t nth = 0; nth < parts; ++nth) run(nth);
}

std::size_t jobs_for_all_cores() {
  return 4 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency());
}

void in_stages_by_slot(std::size_t slots, const std::function<bool(std::size_t)>& start,
                       const std::function<void(std::size_t)>& work,
                       const std::function<void(std::size_t)>& finish) {
  bool more = start(0);
  for (; !more || !may_use_threads(); more = start(0)) {
    work(0);
    finish(0);
    if (!more) return;
  }
  std::size_t started = 0;
  const auto next = [&](tbb::flow_control& flow) {
    if (!more) {
      flow.stop();
    } else if (started > 0) {
      more = start(started % slots);
    }
    return started++ % slots;
  };
  const auto work_on = [&](std::size_t slot) {
    work(slot);
    return slot;
  };
  using tbb::filter_mode;
  const auto stages = tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, next) &
                      tbb::make_filter<std::size_t, std::size_t>(filter_mode::parallel, work_on) &
                      tbb::make_filter<std::size_t, void>(filter_mode::serial_in_order, finish);
  run_apart([&](auto& context) { tbb::parallel_pipeline(slots, stages, context); });
}

}  // namespace thenar
