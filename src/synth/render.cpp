#include "synth/render.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/heap.hpp"
#include "image/picture.hpp"
#include "image/write.hpp"
#include "synth/outline.hpp"
#include "synth/scene.hpp"
#include "thenar/result.hpp"

namespace thenar {
namespace synth {
namespace {

// Weeks later, people hold their hand less alike than they do within a minute.
constexpr float kLaterSessionChange = 1.5F;

void check_size(SyntheticSize size) {
  constexpr int kLeastSide = 120;  // Below this the fingers merge.
  constexpr int kMostSide = 4096;
  constexpr int kMostAspect = 3;  // Beyond this the forearm would end inside the frame.
  const auto [shorter, longer] = std::minmax(size.width, size.height);
  if (shorter < kLeastSide || longer > kMostSide || longer > kMostAspect * shorter) {
    throw Error(
        ErrorCode::invalid_argument,
        fmt::format("a synthetic picture cannot be {}x{}: each side must be from {} to {} pixels, and "
                    "at most {} times the other",
                    size.width, size.height, kLeastSide, kMostSide, kMostAspect));
  }
}

void check(const SyntheticShot& shot) {
  if (shot.hand < 0 || shot.capture < 0 || shot.session < 1) {
    throw Error(ErrorCode::invalid_argument,
                fmt::format("there is no synthetic hand {}, capture {}, session {}: hands and captures count "
                            "from 0, and sessions from 1",
                            shot.hand, shot.capture, shot.session));
  }
  if (shot.rotation && !std::isfinite(*shot.rotation)) {
    throw Error(ErrorCode::invalid_argument, "the rotation of a synthetic hand must be a finite number");
  }
  if (shot.size) check_size(*shot.size);
}

Framing usual_framing(SyntheticView view) {
  switch (view) {
    case SyntheticView::palm:
      return {{800, 600}, 0.345F};
    case SyntheticView::thermal:
      return {{320, 240}, 0.355F};
    case SyntheticView::fist:
      return {{640, 480}, 0.54F};
  }
  throw Error(ErrorCode::invalid_argument, "unknown synthetic view");
}

Framing framing_of(const SyntheticShot& shot, const Anatomy& anatomy) {
  Framing framing = usual_framing(shot.view);
  framing.palm_share *= anatomy.size;
  framing.thumb_on_left = is_right(shot.hand) != (shot.view == SyntheticView::palm);
  if (shot.size) framing.frame = {shot.size->width, shot.size->height};
  if (shot.rotation) framing.rotation = std::fmod(*shot.rotation, 360) * kDegree;
  return framing;
}

Scene scene_of(const SyntheticShot& shot) {
  const Dice world(shot.seed);
  const Dice person = world.about(Topic::person, person_of(shot.hand));
  const Dice hand = world.about(Topic::hand, shot.hand);
  const Dice capture = hand.about(Topic::capture, shot.capture)
                           .about(Topic::capture, shot.session)
                           .about(Topic::capture, static_cast<std::uint64_t>(shot.view));
  const float change = shot.session == 1 ? 1 : kLaterSessionChange;
  Dice pose = capture.about(Topic::pose);
  const Anatomy at_rest = make_anatomy(person.about(Topic::build), hand.about(Topic::build));
  const bool is_fist = shot.view == SyntheticView::fist;
  const Anatomy anatomy = is_fist ? at_rest : spread_digits(at_rest, pose, change);
  Path outline = is_fist ? fist_outline(anatomy) : open_outline(anatomy);
  const Camera camera(framing_of(shot, anatomy), outline, pose, change);
  return {person, hand, capture, change, anatomy, std::move(outline), camera};
}

Truth truth_of(const Scene& scene, int hand) {
  const Camera& camera = scene.camera;
  const cv::Point2f along = camera.project({0, 0.5F}) - camera.project({0, -0.5F});
  Truth truth{.palm_centre = camera.project({0, 0}),
              .finger_direction = along / length_of(along),
              .palm_width = length_of(camera.project({0.5F, 0}) - camera.project({-0.5F, 0})),
              .webs = webs_of(scene.anatomy),
              .right_hand = is_right(hand)};
  for (cv::Point2f& web : truth.webs) web = camera.project(web);
  return truth;
}

cv::Mat photograph(const Scene& scene, const SyntheticShot& shot) {
  if (shot.view == SyntheticView::palm) return photograph_palm(scene, shot.background);
  return shot.view == SyntheticView::thermal ? photograph_heat(scene) : photograph_fist(scene);
}

}  // namespace

Rendering render(const SyntheticShot& shot) {
  check(shot);
  keep_freed_memory();
  const Scene scene = scene_of(shot);
  return {photograph(scene, shot), truth_of(scene, shot.hand)};
}

}  // namespace synth

Image synthesize(const SyntheticShot& shot) {
  return Image(std::make_shared<Picture>(synth::render(shot).pixels));
}

std::string synthesize_png(const SyntheticShot& shot) {
  return encode_png("synthetic hand", synth::render(shot).pixels);
}

}  // namespace thenar
