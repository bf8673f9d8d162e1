#pragma once

#include <cstdint>
#include <vector>

#include "base/simd.hpp"

namespace thenar::bench {

/// A loop that does nothing but XOR, count and add as many bits as one comparison does, all in the L1 cache.
struct BareLoop {
  const char* name;
  std::uint64_t (*count_bits)();
};

/// The loops that use no more than a level's instructions. All count the same bits.
std::vector<BareLoop> bare_loops(simd::Level level);

}  // namespace thenar::bench
