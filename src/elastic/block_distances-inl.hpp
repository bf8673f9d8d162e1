// Highway compiles this file once for each target, which this kind of include guard allows.
#if defined(THENAR_BLOCK_DISTANCES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THENAR_BLOCK_DISTANCES_INL
#undef THENAR_BLOCK_DISTANCES_INL
#else
#define THENAR_BLOCK_DISTANCES_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "elastic/match.hpp"

HWY_BEFORE_NAMESPACE();
namespace thenar::elastic::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// BlockDistances holds a field rearranged so that each lane of a vector is one shift. Its `measure` fills a
// table with the Hamming distance, at every shift, of the block of a code that starts at (left, top).
// The table's rows are `Stride` apart.

#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_SCALAR || !HWY_ARCH_X86

// With a population count: each 32-bit lane holds the four cells that meet one word of the code.
class BlockDistances {
 public:
  explicit BlockDistances(const Field& field) {
    const hn::CappedTag<std::uint8_t, kShifts> d;
    for (int word = 0; word < kWordsInRow; ++word) {
      for (int y = 0; y < Field::kSide; ++y) {
        for (int shift = 0; shift < kShifts; shift += hn::Lanes(d)) {
          const std::uint8_t* cells = &field.cells[y * Field::kStride + 8 * word + shift];
          hn::StoreInterleaved4(hn::LoadU(d, cells), hn::LoadU(d, cells + 2), hn::LoadU(d, cells + 4),
                                hn::LoadU(d, cells + 6), d,
                                reinterpret_cast<std::uint8_t*>(&words_[word][y][shift]));
        }
      }
    }
  }

  template <int Stride>
  HWY_INLINE void measure(const Code& code, int left, int top, std::uint16_t* table) const {
    const hn::CappedTag<std::uint32_t, kShifts> d;
    const hn::Rebind<std::uint16_t, decltype(d)> halves;
    for (int shift_x = 0; shift_x < kShifts; shift_x += hn::Lanes(d)) {
      hn::Vec<decltype(d)> sums[kShifts];
      HWY_UNROLL(16)
      for (auto& sum : sums) sum = hn::Zero(d);
      for (int x = left; x < left + kBlockSide; x += 4) {
        HWY_UNROLL(1)
        for (int y = top; y < top + kBlockSide; ++y) {
          std::uint32_t word = 0;
          std::memcpy(&word, &code.cells[y * Code::kSide + x], sizeof word);
          const auto stored = hn::Set(d, word);
          HWY_UNROLL(16)
          for (int shift_y = 0; shift_y < kShifts; ++shift_y) {
            const auto probed = hn::Load(d, &words_[x / 4][2 * y + shift_y][shift_x]);
            sums[shift_y] = hn::Add(sums[shift_y], hn::PopulationCount(hn::Xor(stored, probed)));
          }
        }
      }
      HWY_UNROLL(16)
      for (int shift_y = 0; shift_y < kShifts; ++shift_y) {
        hn::Store(hn::TruncateTo(halves, sums[shift_y]), halves, table + shift_y * Stride + shift_x);
      }
    }
  }

 private:
  static constexpr int kWordsInRow = Code::kSide / 4;

  alignas(64) std::uint32_t words_[kWordsInRow][Field::kSide][kShifts];
};

#else

// Without one: each byte lane holds half a cell, which indexes a row of distances chosen by the code's
// cell. That is one shuffle and one addition for each half, against eight operations for a whole byte
// when the bits are first XORed and then counted.
class BlockDistances {
 public:
  explicit BlockDistances(const Field& field) {
    const hn::Full128<std::uint8_t> d;
    for (int x = 0; x < Code::kSide; ++x) {
      for (int y = 0; y < Field::kSide; ++y) {
        const auto cells = hn::LoadU(d, &field.cells[y * Field::kStride + 2 * x]);
        hn::Store(hn::And(cells, hn::Set(d, 0x0F)), d, &halves_[x][0][y * kShifts]);
        hn::Store(hn::ShiftRight<4>(cells), d, &halves_[x][1][y * kShifts]);
      }
    }
  }

  template <int Stride>
  HWY_INLINE void measure(const Code& code, int left, int top, std::uint16_t* table) const {
    // A byte can count the bits of three columns of a block and no more.
    for (int first = 0; first < kShifts * kShifts; first += kSums * hn::Lanes(Bytes())) {
      add_columns<Stride, 3, false>(code, left, top, first, table);
      add_columns<Stride, 3, true>(code, left + 3, top, first, table);
      add_columns<Stride, 2, true>(code, left + 6, top, first, table);
    }
  }

 private:
  using Bytes = hn::ScalableTag<std::uint8_t>;
  static constexpr int kSums = std::min<int>(8, kShifts* kShifts / hn::MaxLanes(Bytes()));

  alignas(64) static constexpr auto kDistances = [] {
    std::array<std::array<std::uint8_t, 16>, 16> distances{};
    for (unsigned a = 0; a < 16; ++a) {
      for (unsigned b = 0; b < 16; ++b) distances[a][b] = std::popcount(a ^ b);
    }
    return distances;
  }();

  template <int Stride, int Columns, bool Accumulate>
  HWY_INLINE void add_columns(const Code& code, int left, int top, int first, std::uint16_t* table) const {
    const Bytes d;
    const int lanes = hn::Lanes(d);
    hn::Vec<Bytes> sums[kSums];
    HWY_UNROLL(8)
    for (auto& sum : sums) sum = hn::Zero(d);
    HWY_UNROLL(1)
    for (int x = left; x < left + Columns; ++x) {
      HWY_UNROLL(1)
      for (int y = top; y < top + kBlockSide; ++y) {
        const std::uint8_t cell = code.cells[y * Code::kSide + x];
        const auto low = hn::LoadDup128(d, kDistances[cell & 0x0F].data());
        const auto high = hn::LoadDup128(d, kDistances[cell >> 4].data());
        HWY_UNROLL(8)
        for (int i = 0; i < kSums; ++i) {
          const int at = 2 * y * kShifts + first + i * lanes;
          sums[i] = hn::Add(sums[i], hn::Add(hn::TableLookupBytes(low, hn::LoadU(d, &halves_[x][0][at])),
                                             hn::TableLookupBytes(high, hn::LoadU(d, &halves_[x][1][at]))));
        }
      }
    }
    alignas(64) std::uint8_t counted[kSums * hn::MaxLanes(d)];
    HWY_UNROLL(8)
    for (int i = 0; i < kSums; ++i) hn::Store(sums[i], d, counted + i * lanes);
    const hn::CappedTag<std::uint16_t, kShifts> wide;
    const hn::Rebind<std::uint8_t, decltype(wide)> narrow;
    HWY_UNROLL(16)
    for (int at = 0; at < kSums * lanes; at += hn::Lanes(wide)) {
      std::uint16_t* costs = table + (first + at) / kShifts * Stride + at % kShifts;
      const auto distances = hn::PromoteTo(wide, hn::Load(narrow, counted + at));
      hn::Store(Accumulate ? hn::Add(distances, hn::Load(wide, costs)) : distances, wide, costs);
    }
  }

  alignas(64) std::uint8_t halves_[Code::kSide][2][Field::kSide * kShifts];
};

#endif

}  // namespace thenar::elastic::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
