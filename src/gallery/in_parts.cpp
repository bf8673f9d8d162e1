#include "gallery/in_parts.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace thenar::gallery {

void in_parts(std::size_t count, std::size_t part,
              const std::function<void(std::size_t, std::size_t)>& work) {
  const std::size_t parts = (count + part - 1) / part;
  const auto run = [&](std::size_t nth) { work(nth * part, std::min(count, (nth + 1) * part)); };
  if (parts > 1 && tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism) > 1) {
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, parts, run); });
    return;
  }
  for (std::size_t nth = 0; nth < parts; ++nth) run(nth);
}

}  // namespace thenar::gallery
