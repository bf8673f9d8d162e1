#include "hand/find_region.hpp"

#include <algorithm>

#include "hand/blemishes.hpp"
#include "hand/drawings.hpp"
#include "hand/judge.hpp"

namespace thenar {
namespace {

std::array<Corner, 4> as_corners(const std::array<Point, 4>& points) {
  std::array<Corner, 4> corners;
  std::ranges::transform(points, corners.begin(), [](Point point) { return Corner{point.x, point.y}; });
  return corners;
}

std::optional<Cutout> cut_hand(const Picture& picture, Trait trait, FoundRegion& found, Trace& trace) {
  const std::vector<LocatedHand> hands = locate_hands(picture, trait);
  if (hands.empty()) {
    found.quality.refuse(RefusalReason::no_hand,
                         trait == Trait::palm
                             ? "No hand was found: hold it open and flat, with the palm toward the camera."
                             : "No hand was found: show its back to the camera, open or as a fist.");
    return std::nullopt;
  }
  const Square square = region_of(hands.front(), trait);
  trace.add("hand", [&] { return draw_hands(picture, hands); });
  trace.add("placement", [&] { return draw_square(picture, square); });
  found.corners = as_corners(square.corners());
  found.mask = hands.front().mask;
  Cutout cutout = cut_from_hand(picture, square, hands.front().mask);
  judge_presentation(hands, trait, found.quality);
  judge_framing(square, picture.size(), cutout, found.quality);
  if (trait == Trait::vein && hands.front().grip != Grip::open) judge_fist(cutout, found.quality);
  judge_size(square.side, trait, Framing::hand, found.quality);
  return cutout;
}

Cutout cut_crop(const Picture& picture, Trait trait, FoundRegion& found) {
  const auto [width, height] = picture.size();
  found.corners = as_corners(corners_of(picture.size()));
  judge_size(std::min(width, height), trait, Framing::crop, found.quality);
  return cut_from_crop(picture);
}

}  // namespace

FoundRegion find_region(const Capture& capture, Trace& trace) {
  const Picture& picture = capture.image.picture();
  trace.add("picture", [&] { return picture.overview().pixels; });
  FoundRegion found;
  if (const auto refusal = judge_palette(capture)) {
    found.quality.refuse(refusal->reason, refusal->advice);
    return found;
  }
  auto cutout = capture.framing == Framing::hand ? cut_hand(picture, capture.trait, found, trace)
                                                 : cut_crop(picture, capture.trait, found);
  if (!cutout) return found;
  trace.add("cutout", [&] { return cutout->levels; });

  if (picture.overview().pixels.depth() == CV_8U) judge_exposure(*cutout, capture.trait, found.quality);
  const Texture texture = measure_texture(*cutout, capture.trait);
  judge_texture(texture, capture.trait, found.quality);
  judge_cleanliness(hide_blemishes(*cutout, capture.trait), capture.trait, found.quality);
  found.region = to_region(*cutout, capture.mirrored);
  trace.add("region", [&] { return draw_region(found.region); });
  return found;
}

}  // namespace thenar
