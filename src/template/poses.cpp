#include "template/poses.hpp"

#include <algorithm>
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

std::span<const double> sizes_for(Framing framing) {
  return std::span(kSizesOfAFoundHand).first(framing == Framing::hand ? kSizesOfAFoundHand.size() : 1);
}

}  // namespace

int Poses::count(Framing framing) {
  return static_cast<int>(sizes_for(framing).size() * kTurnsInDegrees.size());
}

Poses::Poses(const Template::Content& content) : trait_(content.trait), redundancy_(content.code.redundancy) {
  const auto sizes = sizes_for(content.framing);
  fields_.reserve(count(content.framing));
  for (const double size : sizes) {
    for (const double turn : kTurnsInDegrees)
      fields_.push_back(encode(content.region, trait_, elastic::Pose::of(turn, size)));
  }
}

std::vector<double> Poses::prominences(std::span<const elastic::Code> codes) const {
  std::vector<std::uint16_t> costs(codes.size(), elastic::Code::kBits);
  for (const elastic::Field& field : fields_) lower_costs(field, codes, costs);
  std::vector<double> all(codes.size());
  for (std::size_t i = 0; i < codes.size(); ++i) {
    all[i] = prominence(elastic::similarity(costs[i]), redundancy_, codes[i].redundancy);
  }
  return all;
}

std::vector<Score> Poses::scores(std::span<const elastic::Code> codes) const {
  std::vector<Score> all(codes.size());
  std::ranges::transform(prominences(codes), all.begin(), [&](double best) {
    return calibrated_score(trait_, best, static_cast<int>(fields_.size()));
  });
  return all;
}

}  // namespace thenar
