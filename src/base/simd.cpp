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
#define HAS(feature) (__builtin_cpu_supports(feature) != 0)
  __builtin_cpu_init();
  if (!HAS("ssse3")) return Level::baseline;
  if (!(HAS("sse4.1") && HAS("sse4.2") && HAS("pclmul") && HAS("aes"))) return Level::ssse3;
  if (!(HAS("avx2") && HAS("bmi") && HAS("bmi2") && HAS("fma") && HAS("f16c"))) return Level::sse4;
  if (!(HAS("avx512f") && HAS("avx512vl") && HAS("avx512dq") && HAS("avx512bw") && HAS("avx512cd")))
    return Level::avx2;
  if (!(HAS("avx512vpopcntdq") && HAS("avx512bitalg") && HAS("avx512vbmi") && HAS("avx512vbmi2") &&
        HAS("avx512vnni") && HAS("vpclmulqdq") && HAS("vaes") && HAS("gfni")))
    return Level::avx3;
  return Level::avx3_dl;
#undef HAS
#else
  return Level::baseline;
#endif
}

Level level() { return level_in_use().load(std::memory_order_relaxed); }

void set_level(Level lower) { level_in_use() = std::max(lower, best_level()); }

}  // namespace thenar::simd
