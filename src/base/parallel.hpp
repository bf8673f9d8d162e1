#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

/// Work on all cores. Whoever calls these may hold a lock: while it waits, it takes up no unrelated task that
/// could want it. They return only when all is done, even inside a oneTBB task that has been cancelled. An
/// exception stops the work and is rethrown. A single part or job starts no thread.
namespace thenar {

/// Calls `work(first, end)` for runs of at most `part` that cover 0 to `count`.
void in_parts(std::size_t count, std::size_t part, const std::function<void(std::size_t, std::size_t)>& work);

/// Calls `work(nth)` for each below `count`.
template <typename Work>
void in_parallel(std::size_t count, const Work& work) {
  in_parts(count, 1, [&](std::size_t nth, std::size_t /*end*/) { work(nth); });
}

/// Enough jobs to keep every core busy while a slow one holds up the order.
std::size_t jobs_for_all_cores();

/// `in_stages` for jobs that the caller keeps, in so many numbered slots.
void in_stages_by_slot(std::size_t slots, const std::function<bool(std::size_t)>& start,
                       const std::function<void(std::size_t)>& work,
                       const std::function<void(std::size_t)>& finish);

/// Passes each of a series of new `Job`s through three stages, with at most `at_once` under way. `start` and
/// `finish` each take one job at a time, in order, but may run beside each other. `start` returns whether
/// another job is to follow.
template <typename Job, typename Start, typename Work, typename Finish>
void in_stages(std::size_t at_once, const Start& start, const Work& work, const Finish& finish) {
  // Jobs wait here and not in the pipeline, which does not destroy those that an exception strands.
  std::vector<std::optional<Job>> jobs(at_once);
  in_stages_by_slot(
      at_once, [&](std::size_t slot) { return start(jobs[slot].emplace(Job{})); },
      [&](std::size_t slot) { work(*jobs[slot]); },
      [&](std::size_t slot) {
        finish(*jobs[slot]);
        jobs[slot].reset();
      });
}

/// Runs `make(i)` for each i below `count`, and hands each result to `take(i, result)` in order, one at a
/// time. Only a few results wait at once.
template <typename Make, typename Take>
void make_in_parallel_take_in_order(std::size_t count, const Make& make, const Take& take) {
  struct Job {
    std::size_t i = 0;
    std::optional<std::invoke_result_t<Make, std::size_t>> result;
  };
  if (count == 0) return;
  std::size_t started = 0;
  in_stages<Job>(
      jobs_for_all_cores(),
      [&](Job& job) {
        job.i = started++;
        return started < count;
      },
      [&](Job& job) { job.result.emplace(make(job.i)); },
      [&](Job& job) { take(job.i, std::move(*job.result)); });
}

}  // namespace thenar
