#include "synth/path.hpp"

#include <utility>

namespace thenar::synth {

Path rounded(Path corners, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    Path cut;
    cut.reserve(2 * corners.size());
    for (std::size_t i = 1; i < corners.size(); ++i) {
      cut.push_back(mix(corners[i - 1], corners[i], 0.25F));
      cut.push_back(mix(corners[i - 1], corners[i], 0.75F));
    }
    cut.front() = corners.front();
    cut.back() = corners.back();
    corners = std::move(cut);
  }
  return corners;
}

}  // namespace thenar::synth
