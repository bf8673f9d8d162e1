#include "hand/find_region.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/core.hpp>

#include "hand/cut.hpp"
#include "hand/texture.hpp"

namespace thenar {
namespace {

// Pixels across the region. The line filters need two pixels to a wavelength, and this leaves some to spare.
int least_side(Trait trait) { return trait == Trait::palm ? 48 : 32; }

// With less of the region on show, too few of its bits can agree.
constexpr double kLeastKnownShare = 0.5;

// Grey levels. The bands of a rounded gradient stay under this.
constexpr float kLeastCoarseTexture = 0.12F;
// Noise alone has several times more fine texture than coarse; skin has about as much of each.
constexpr float kMostFineToCoarse = 3;

std::string_view edge_crossed_most(const Square& body, cv::Size frame) {
  const std::array<std::pair<float, std::string_view>, 4> room = {{{body.centre.x, "left"},
                                                                   {body.centre.y, "top"},
                                                                   {frame.width - body.centre.x, "right"},
                                                                   {frame.height - body.centre.y, "bottom"}}};
  return std::ranges::min(room).second;
}

Result<Cutout> cut_hand(const Picture& picture, Trait trait) {
  const auto hand = locate_hand(picture, trait);
  if (!hand) {
    return Refusal{
        RefusalReason::no_hand,
        trait == Trait::palm
            ? "No hand was found: hold it open and flat, fingers apart, against a plain background."
            : "No hand was found: show its back, with the fingers apart or as a fist."};
  }
  if (hand->body.side < least_side(trait)) {
    return Refusal{RefusalReason::too_far,
                   "The hand is too small in the picture: move it closer to the camera."};
  }
  Cutout cutout = cut_from_hand(picture, *hand);
  if (cv::countNonZero(cutout.known(kRegionCore)) < kLeastKnownShare * kRegionCore.area()) {
    return Refusal{
        RefusalReason::cut_off,
        fmt::format("The hand is cut off at the {} edge: move it toward the middle of the picture.",
                    edge_crossed_most(hand->body, picture.size()))};
  }
  return cutout;
}

Result<Cutout> cut_crop(const Picture& picture, Trait trait) {
  if (std::min(picture.size().width, picture.size().height) < least_side(trait)) {
    return Refusal{
        RefusalReason::too_far,
        fmt::format("The crop is too small: give one of at least {0}×{0} pixels.", least_side(trait))};
  }
  return cut_from_crop(picture);
}

}  // namespace

Result<Region> find_region(const Capture& capture) {
  const auto cutout =
      (capture.framing == Framing::hand ? cut_hand : cut_crop)(capture.image.picture(), capture.trait);
  if (!cutout) return cutout.refusal();
  const Texture texture = measure_texture(*cutout);
  if (texture.coarse < kLeastCoarseTexture || texture.fine > kMostFineToCoarse * texture.coarse) {
    return Refusal{RefusalReason::featureless,
                   fmt::format("No {} can be seen: check the focus and the light, and try again.",
                               capture.trait == Trait::palm ? "palm lines" : "veins")};
  }
  Region region = to_region(*cutout);
  if (capture.mirrored) {
    cv::Mat pixels(Region::kSide, Region::kSide, CV_8U, region.pixels.data());
    cv::flip(pixels, pixels, 1);
  }
  return region;
}

}  // namespace thenar
