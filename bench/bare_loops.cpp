#include "bare_loops.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <random>

#include "elastic/match.hpp"

#if HWY_ARCH_X86
#include <immintrin.h>
#define THENAR_USING(features) [[gnu::target(features)]]
#else
#define THENAR_USING(features)
#endif

namespace thenar::bench {
namespace {

constexpr int kAccumulators = 8;
// 16 KB, read several times, each against another word held in a register: one load for each XOR.
constexpr int kWords = 2048;
constexpr int kPasses = elastic::Code::kBits * elastic::kShifts * elastic::kShifts / (64 * kWords);

alignas(64) const std::array<std::uint64_t, kWords> words = [] {
  std::array<std::uint64_t, kWords> random{};
  std::ranges::generate(random, std::mt19937_64());
  return random;
}();

THENAR_USING("popcnt") std::uint64_t one_word_at_a_time() {
  std::array<std::uint64_t, kAccumulators> sums{};
  for (int pass = 0; pass < kPasses; ++pass) {
    for (int at = 0; at < kWords; at += kAccumulators) {
      for (int i = 0; i < kAccumulators; ++i) sums[i] += std::popcount(words[at + i] ^ words[pass]);
    }
  }
  return std::reduce(sums.begin(), sums.end());
}

#if HWY_ARCH_X86

THENAR_USING("avx512f,avx512vpopcntdq") std::uint64_t vector_popcount() {
  __m512i sums[kAccumulators] = {};
  for (int pass = 0; pass < kPasses; ++pass) {
    const __m512i key = _mm512_set1_epi64(static_cast<long long>(words[pass]));
    for (int at = 0; at < kWords; at += 8 * kAccumulators) {
      for (int i = 0; i < kAccumulators; ++i)
        sums[i] += _mm512_popcnt_epi64(_mm512_load_si512(&words[at + 8 * i]) ^ key);
    }
  }
  for (int i = 1; i < kAccumulators; ++i) sums[0] += sums[i];
  std::uint64_t total = 0;
  for (int lane = 0; lane < 8; ++lane) total += sums[0][lane];
  return total;
}

THENAR_USING("avx2") inline __m256i differences(int at, int pass) {
  return _mm256_load_si256(reinterpret_cast<const __m256i*>(&words[at])) ^
         _mm256_set1_epi64x(static_cast<long long>(words[pass]));
}

THENAR_USING("avx2") inline __m256i bits_in_each_byte(__m256i bytes) {
  const __m256i counts =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
  const __m256i low = _mm256_set1_epi8(0x0F);
  return _mm256_add_epi8(_mm256_shuffle_epi8(counts, bytes & low),
                         _mm256_shuffle_epi8(counts, _mm256_srli_epi16(bytes, 4) & low));
}

THENAR_USING("avx2") inline __m256i widened(__m256i byte_sums) {
  return _mm256_sad_epu8(byte_sums, _mm256_setzero_si256());
}

THENAR_USING("avx2") std::uint64_t nibble_table() {
  constexpr int kWordsBeforeOverflow = 16 * 4 * kAccumulators;
  __m256i total = {};
  for (int pass = 0; pass < kPasses; ++pass) {
    for (int start = 0; start < kWords; start += kWordsBeforeOverflow) {
      __m256i sums[kAccumulators] = {};
      HWY_UNROLL(1)
      for (int at = start; at < start + kWordsBeforeOverflow; at += 4 * kAccumulators) {
        for (int i = 0; i < kAccumulators; ++i)
          sums[i] = _mm256_add_epi8(sums[i], bits_in_each_byte(differences(at + 4 * i, pass)));
      }
      for (const __m256i sum : sums) total += widened(sum);
    }
  }
  return total[0] + total[1] + total[2] + total[3];
}

// Harley and Seal's method: adds 2^Level vectors bit by bit into `digits`, and returns the carry out.
template <int Level>
THENAR_USING("avx2")
[[gnu::always_inline]] inline __m256i carry(__m256i* digits, int at, int pass) {
  if constexpr (Level == 0) {
    return differences(at, pass);
  } else {
    const __m256i first = carry<Level - 1>(digits, at, pass);
    const __m256i second = carry<Level - 1>(digits, at + (2 << Level), pass);
    const __m256i odd = first ^ second;
    const __m256i out = (first & second) | (odd & digits[Level - 1]);
    digits[Level - 1] ^= odd;
    return out;
  }
}

THENAR_USING("avx2") std::uint64_t carry_save() {
  constexpr int kLevels = 4;
  __m256i digits[kLevels] = {};
  __m256i total = {};
  for (int pass = 0; pass < kPasses; ++pass) {
    for (int at = 0; at < kWords; at += 4 << kLevels)
      total += widened(bits_in_each_byte(carry<kLevels>(digits, at, pass)));
  }
  for (int level = kLevels - 1; level >= 0; --level)
    total += total + widened(bits_in_each_byte(digits[level]));
  return total[0] + total[1] + total[2] + total[3];
}

#endif

}  // namespace

std::vector<BareLoop> bare_loops([[maybe_unused]] simd::Level level) {
  std::vector<BareLoop> loops = {{"bare loop, 64-bit popcount", one_word_at_a_time}};
#if HWY_ARCH_X86
  // Better targets have lower numbers.
  if (level <= simd::Level::avx2) {
    loops.push_back({"bare loop, AVX2 nibble table", nibble_table});
    loops.push_back({"bare loop, AVX2 carry-save", carry_save});
  }
  if (level <= simd::Level::avx3_dl) loops.push_back({"bare loop, AVX-512 popcount", vector_popcount});
#endif
  return loops;
}

}  // namespace thenar::bench
