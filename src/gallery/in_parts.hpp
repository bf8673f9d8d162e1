#pragma once

#include <cstddef>
#include <functional>

namespace thenar::gallery {

/// Calls `work(first, end)` on all cores for runs of at most `part` that cover 0 to `count`. A single run
/// starts no thread. The caller may hold a lock: while it waits, it takes up no unrelated task that could
/// want it.
void in_parts(std::size_t count, std::size_t part, const std::function<void(std::size_t, std::size_t)>& work);

}  // namespace thenar::gallery
