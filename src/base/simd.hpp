#pragma once

#include <array>
#include <cstddef>

/// Chooses among the forms in which Highway compiles each kernel. Highway's own choice needs its shared
/// library, which times the processor's clock for 4 ms whenever it is loaded: as long as reading two pictures
/// takes.
namespace thenar::simd {

/// The best first. All but the last are x86's. On ARM the baseline is NEON.
enum class Level { avx3_dl, avx3, avx2, sse4, ssse3, baseline };

/// The best that this processor has.
Level best_level();

/// The one in use, which is the best unless a test or a benchmark has set a lower.
Level level();
void set_level(Level lower);

/// `forms` has one for each level, or null where none was compiled; never for the baseline.
template <typename Kernel>
Kernel choose(const std::array<Kernel, static_cast<std::size_t>(Level::baseline) + 1>& forms) {
  auto at = static_cast<std::size_t>(level());
  while (forms[at] == nullptr) ++at;
  return forms[at];
}

/// A function of `HWY_NAMESPACE`, in the form to call.
#define THENAR_KERNEL(name)                                                                           \
  thenar::simd::choose<decltype(&HWY_STATIC_DISPATCH(name))>(                                         \
      {HWY_CHOOSE_AVX3_DL(name), HWY_CHOOSE_AVX3(name), HWY_CHOOSE_AVX2(name), HWY_CHOOSE_SSE4(name), \
       HWY_CHOOSE_SSSE3(name), &HWY_STATIC_DISPATCH(name)})

}  // namespace thenar::simd
