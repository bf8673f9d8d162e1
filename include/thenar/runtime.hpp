#pragma once

#include <memory>
#include <string_view>

#include "thenar/export.hpp"

namespace thenar {

/// The library's version, such as "0.1.0".
THENAR_API std::string_view version();

/// The vector instructions in use, chosen at run time as the best that the processor has: "AVX3_DL"
/// (AVX-512 with a population count), "AVX3", "AVX2", "SSE4", "NEON" and so on. Results never depend on it.
THENAR_API std::string_view simd_target();

/// While one of these lives, the process's oneTBB work, Thenar's included, uses at most `threads` threads.
class THENAR_API ThreadLimit {
 public:
  /// Throws `Error` unless `threads` is 1 or more.
  explicit ThreadLimit(int threads);

 private:
  std::shared_ptr<void> control_;
};

}  // namespace thenar
