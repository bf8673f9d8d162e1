#include "hand/judge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/core.hpp>

namespace thenar {
namespace {

using enum RefusalReason;

std::string_view nearest_edge(Point point, cv::Size frame) {
  const std::array<std::pair<float, std::string_view>, 4> room = {{{point.x, "left"},
                                                                   {point.y, "top"},
                                                                   {frame.width - point.x, "right"},
                                                                   {frame.height - point.y, "bottom"}}};
  return std::ranges::min(room).second;
}

float share_of_core(const cv::Mat& marks) {
  return static_cast<float>(cv::countNonZero(marks(kRegionCore))) / kRegionCore.area();
}

}  // namespace

std::optional<Refusal> judge_palette(const Capture& capture) {
  if (capture.trait != Trait::vein || !capture.image.picture().is_false_colour()) return std::nullopt;
  return Refusal{false_colour,
                 "The picture is in false colour: export it from the camera as grey or radiometric."};
}

void judge_presentation(std::span<const LocatedHand> hands, Trait trait, Quality& quality) {
  // A hand further off belongs to someone in the queue.
  constexpr float kLikeSize = 0.65F;
  if (hands.size() > 1 && hands[1].body.side > kLikeSize * hands[0].body.side) {
    quality.refuse(several_hands, "There is more than one hand in the picture: show one at a time.");
  }
  if (trait == Trait::palm) {
    quality.rate({"openness", 0.4F, 1, fingers_curled}, hands[0].openness,
                 "The fingers cover the palm: open the hand flat.");
  }
}

void judge_framing(const Square& square, cv::Size frame, const Cutout& cutout, Quality& quality) {
  const float in_frame = share_of_core(cutout.in_frame);
  quality.rate({"framing", 0.6F, 1, cut_off}, in_frame,
               fmt::format("The hand is cut off at the {} edge: move it toward the middle of the picture.",
                           nearest_edge(square.centre, frame)));
  quality.rate(
      {"coverage", 0.6F, 1, no_hand}, share_of_core(cutout.known) / std::max(in_frame, 0.01F),
      "The hand could not be made out: face it squarely to the camera, with nothing in front of it.");
}

void judge_fist(const Cutout& cutout, Quality& quality) {
  cv::Scalar level;
  cv::Scalar spread;
  cv::meanStdDev(cutout.levels, level, spread, cutout.known);
  const double apart = std::abs(level[0] - cv::mean(cutout.levels, cutout.in_frame & ~cutout.known)[0]);
  quality.rate({"contrast", 1.2F, 3, no_hand}, apart / std::max(spread[0], 1e-3),
               "The fist could not be made out: hold it before a plain background, or open the hand.");
}

void judge_size(float pixels, Trait trait, Framing framing, Quality& quality) {
  const Gauge size = trait == Trait::palm ? Gauge{"size", 40, 128, too_far} : Gauge{"size", 36, 80, too_far};
  quality.rate(size, pixels,
               framing == Framing::hand
                   ? "The hand is too small in the picture: move it closer to the camera."
                   : fmt::format("The crop is too small: give one of at least {0}×{0} pixels.", size.limit));
}

void judge_exposure(const Cutout& cutout, Trait trait, Quality& quality) {
  // Grey levels from either end that hold no detail. Veins may be shown inverted, so their ends are alike.
  constexpr int kClipped = 4;
  constexpr int kTooDimForPalmLines = 8;
  quality.rate({"highlights", 0.35F, 0, overexposed}, cutout.share_of_skin(cutout.levels > 255 - kClipped),
               "The hand is overexposed: dim the light or move the hand away from it.");
  quality.rate({"light", 0.45F, 0, too_dark},
               cutout.share_of_skin(cutout.levels < (trait == Trait::palm ? kTooDimForPalmLines : kClipped)),
               "The hand is too dark: add light or move the hand toward it.");
}

void judge_texture(const Texture& texture, Trait trait, Quality& quality) {
  const bool palm = trait == Trait::palm;
  // Grey levels. The bands of a rounded gradient stay under this.
  constexpr float kLeastTexture = 0.12F;
  const float coarseness =
      texture.coarse < kLeastTexture ? 0 : texture.coarse / std::max(texture.fine, 1e-3F);
  // Noise alone has several times more fine texture than coarse; skin has about as much of each.
  quality.rate({"lines", 0.5F, 0.8F, featureless}, coarseness,
               palm ? "No palm lines can be seen: check the focus and the light."
                    : "No veins can be seen: warm the hand, and check the focus and the light.");
  quality.rate(palm ? Gauge{"sharpness", 0.035F, 0.09F, blurred} : Gauge{"sharpness", 0.055F, 0.13F, blurred},
               texture.lines / std::max(texture.coarse, 1e-3F),
               "The picture is blurred: hold the hand still, where the camera is in focus.");
}

void judge_cleanliness(float hidden_share, Trait trait, Quality& quality) {
  quality.rate({"cleanliness", trait == Trait::palm ? 0.18F : 0.14F, 0, dirty}, hidden_share,
               "Specks or a shadow's edge hide the skin: clean the glass and the hand, and light it evenly.");
}

}  // namespace thenar
