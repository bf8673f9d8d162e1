#pragma once

#include <cstdlib>

namespace thenar {

/// Work on a capture takes and frees about a megabyte in small pieces. At first glibc returns that to the
/// kernel each time, and faulting it in again costs a third of the work. It keeps twice the largest block
/// ever freed (mallopt(3), M_MMAP_THRESHOLD), so this frees one, untouched. A program's own settings still
/// prevail.
inline void keep_freed_memory() {
  [[maybe_unused]] static const bool done = [] {
    void* volatile block = std::malloc(std::size_t{4} << 20);  // NOLINT(*-no-malloc)
    std::free(block);                                          // NOLINT(*-no-malloc)
    return true;
  }();
}

}  // namespace thenar
