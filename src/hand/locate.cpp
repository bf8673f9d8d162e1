#include "hand/locate.hpp"

#include <algorithm>
#include <array>

#include "hand/detector.hpp"

namespace thenar {
namespace {

struct Look {
  int pixels;
  bool flipped;
  float least_evidence;  // Log odds. Each further look gives clutter more chances to pass for a hand.
};

// Likeliest first. Together they see bodies from a thirtieth of the picture's length to seven tenths.
constexpr std::array<Look, 4> kLooks = {{{80, false, 4}, {128, true, 4}, {208, false, 5}, {336, true, 6}}};

// Log odds that a second hand needs, and that a first needs to end the search at one look.
constexpr float kBeyondDoubt = 6;

// Whether two readings claim the same body or the same fingers.
bool overlap(const Square& a, const Square& b) {
  const auto near = [&](float down) {
    return length(a.at(0, down) - b.at(0, down)) < 0.8F * std::max(a.side, b.side);
  };
  return near(0) || near(-1.1F);
}

std::vector<LocatedHand> hands_in(const Scene& scene, const Look& look) {
  std::vector<LocatedHand> readings;
  for (const Square& guess : detect_bodies(scene, look.pixels, look.flipped))
    readings.push_back(align_body(scene, guess));
  std::ranges::sort(readings, std::greater(), &LocatedHand::evidence);
  std::vector<LocatedHand> hands;
  for (const LocatedHand& reading : readings) {
    const auto taken = [&](const LocatedHand& hand) { return overlap(hand.body, reading.body); };
    if (reading.evidence > (hands.empty() ? look.least_evidence : kBeyondDoubt) &&
        std::ranges::none_of(hands, taken))
      hands.push_back(reading);
  }
  std::ranges::sort(hands, std::greater(), [](const LocatedHand& hand) { return hand.body.side; });
  return hands;
}

}  // namespace

std::vector<LocatedHand> locate_hands(const Picture& picture, Trait trait) {
  const Scene scene(picture, trait);
  const auto evidence_for = [](const std::vector<LocatedHand>& hands) {
    return hands.empty() ? 0 : hands.front().evidence;
  };
  std::vector<LocatedHand> best;
  for (const Look& look : kLooks) {
    if (auto hands = hands_in(scene, look); evidence_for(hands) > evidence_for(best)) best = std::move(hands);
    if (evidence_for(best) > (&look == kLooks.data() ? kBeyondDoubt : 0)) break;
  }
  return best;
}

std::optional<LocatedHand> locate_hand(const Picture& picture, Trait trait) {
  const auto hands = locate_hands(picture, trait);
  return hands.empty() ? std::nullopt : std::optional(hands.front());
}

}  // namespace thenar
