#include "template/poses.hpp"

#include <array>

#include "elastic/encode.hpp"
#include "elastic/match.hpp"
#include "score/calibration.hpp"

namespace thenar {
namespace {

// The comparison itself absorbs about 3° and 5% of size, so the steps are twice that.
constexpr std::array kTurnsInDegrees = {0.0, -6.0, 6.0};
// Whoever cuts a crop has set its size; the size of a found hand is an estimate.
constexpr std::array kSizesOfAFoundHand = {1.0, 0.91, 1.1};

}  // namespace

Poses::Poses(const Template::Content& content) : trait_(content.trait), redundancy_(content.code.redundancy) {
  const auto sizes =
      std::span(kSizesOfAFoundHand).first(content.framing == Framing::hand ? kSizesOfAFoundHand.size() : 1);
  fields_.reserve(sizes.size() * kTurnsInDegrees.size());
  for (const double size : sizes) {
    for (const double turn : kTurnsInDegrees)
      fields_.push_back(encode(content.region, trait_, elastic::Pose::of(turn, size)));
  }
}

std::vector<Score> Poses::scores(std::span<const elastic::Code> codes) const {
  std::vector<std::uint16_t> costs(codes.size(), elastic::Code::kBits);
  for (const elastic::Field& field : fields_) lower_costs(field, codes, costs);
  std::vector<Score> scores(codes.size());
  for (std::size_t i = 0; i < codes.size(); ++i) {
    scores[i] =
        calibrated_score(trait_, prominence(elastic::similarity(costs[i]), redundancy_, codes[i].redundancy),
                         static_cast<int>(fields_.size()));
  }
  return scores;
}

}  // namespace thenar
