#include "hand/locate.hpp"

#include <array>

#include "hand/fist.hpp"
#include "hand/foreground.hpp"
#include "hand/open_hand.hpp"

namespace thenar {
namespace {

struct Attempt {
  Cue cue;
  double leniency;
};

// Likeliest first. Leniency recovers what is shaded, washed out or cold, and keeps dark veins on the hand.
using Attempts = std::array<Attempt, 6>;
constexpr Attempts kPalmAttempts = {{{Cue::redness, 0.3},
                                     {Cue::brightness, 0},
                                     {Cue::darkness, 0},
                                     {Cue::redness, 0.65},
                                     {Cue::brightness, 0.5},
                                     {Cue::darkness, 0.5}}};
constexpr Attempts kVeinAttempts = {{{Cue::brightness, 0.55},
                                     {Cue::darkness, 0.55},
                                     {Cue::brightness, 0},
                                     {Cue::darkness, 0},
                                     {Cue::brightness, 0.75},
                                     {Cue::darkness, 0.75}}};

// A fit this close ends the search.
constexpr float kConvincingMisfit = 7;

std::optional<HandPose> fit_hand(const Silhouette& silhouette, const Scene& scene, Trait trait) {
  if (trait == Trait::palm) return fit_open_hand(silhouette, find_finger_gaps(silhouette, scene.grey));
  // Veins run on from the gaps just as the creases between closed fingers do, so only the outline counts.
  const auto open_hand = fit_open_hand(silhouette, find_finger_gaps(silhouette, {}));
  return open_hand ? open_hand : fit_fist(silhouette, scene.grey);
}

}  // namespace

std::optional<LocatedHand> locate_hand(const Picture& picture, Trait trait) {
  const Level& overview = picture.overview();
  const Scene scene(overview.pixels);
  std::optional<LocatedHand> best;
  float to_beat = kMostMisfit;
  for (const auto [cue, leniency] : trait == Trait::palm ? kPalmAttempts : kVeinAttempts) {
    const cv::Mat foreground = find_foreground(scene, cue, leniency);
    const auto silhouette = foreground.empty() ? std::nullopt : find_silhouette(foreground);
    const auto pose = silhouette ? fit_hand(*silhouette, scene, trait) : std::nullopt;
    if (!pose || pose->misfit >= to_beat) continue;
    best = {pose->body.scaled(overview.reduction), {silhouette->mask, overview.reduction}};
    to_beat = pose->misfit;
    if (to_beat < kConvincingMisfit) break;
  }
  return best;
}

}  // namespace thenar
