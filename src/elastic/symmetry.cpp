#include "elastic/symmetry.hpp"

#include <algorithm>

#include "elastic/match.hpp"

namespace thenar::elastic {

double half_turn_similarity(const Field& upright, const Code& code) {
  // A line runs the same way after a half turn, so only the cells change places.
  Code turned = code;
  std::ranges::reverse(turned.cells);
  std::uint16_t cost = Code::kBits;
  lower_costs(upright, {&turned, 1}, {&cost, 1});
  return similarity(cost);
}

}  // namespace thenar::elastic
