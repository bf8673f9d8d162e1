#pragma once

#include <cstdint>
#include <vector>

namespace thenar::bench {

/// A loop that does nothing but XOR, count and add as many bits as one comparison does, all in the L1 cache.
struct BareLoop {
  const char* name;
  std::uint64_t (*count_bits)();
};

/// The loops that use no more than a Highway target's instructions. All count the same bits.
std::vector<BareLoop> bare_loops(std::int64_t target);

}  // namespace thenar::bench
