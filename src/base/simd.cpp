#include "base/simd.hpp"

#include <algorithm>
#include <atomic>

namespace thenar::simd {
namespace {

std::atomic<Level>& level_in_use() {
  static std::atomic<Level> in_use = best_level();
  return in_use;
}

}  // namespace

// Each level needs all that Highway lets the compiler use in it. The compiler's checks cover the operating
// system's support for the wider registers.
Level best_level() {
#if defined(__x86_64__)
#define LACKS(feature) (__builtin_cpu_supports(feature) == 0)
  __builtin_cpu_init();
  if (LACKS("ssse3")) return Level::baseline;
  if (LACKS("sse4.1") || LACKS("sse4.2") || LACKS("pclmul") || LACKS("aes")) return Level::ssse3;
  if (LACKS("avx2") || LACKS("bmi") || LACKS("bmi2") || LACKS("fma") || LACKS("f16c")) return Level::sse4;
  if (LACKS("avx512f") || LACKS("avx512vl") || LACKS("avx512dq") || LACKS("avx512bw") || LACKS("avx512cd"))
    return Level::avx2;
  if (LACKS("avx512vpopcntdq") || LACKS("avx512bitalg") || LACKS("avx512vbmi") || LACKS("avx512vbmi2") ||
      LACKS("avx512vnni") || LACKS("vpclmulqdq") || LACKS("vaes") || LACKS("gfni"))
    return Level::avx3;
  return Level::avx3_dl;
#undef LACKS
#else
  return Level::baseline;
#endif
}

Level level() { return level_in_use().load(std::memory_order_relaxed); }

void set_level(Level lower) { level_in_use() = std::max(lower, best_level()); }

}  // namespace thenar::simd
