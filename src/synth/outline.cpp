#include "synth/outline.hpp"

#include <ranges>
#include <span>

namespace thenar::synth {
namespace {

// Rounds of corner cutting that leave no facet to be seen at 1600×1200.
constexpr int kRounds = 3;

// The half-width of a digit relative to its base, at places along it. It swells at the joints.
struct Girth {
  float along;
  float across;
};
constexpr std::array<Girth, 7> kFingerProfile{{{0.09F, 0.96F},
                                               {kMiddleJoint, 1.07F},
                                               {0.52F, 0.93F},
                                               {kLastJoint, 0.92F},
                                               {0.84F, 0.9F},
                                               {0.955F, 0.74F},
                                               {1, 0.3F}}};
constexpr std::array<Girth, 6> kThumbProfile{
    {{0.06F, 1.03F}, {0.26F, 0.83F}, {kThumbJoint, 1.0F}, {0.75F, 0.84F}, {0.94F, 0.6F}, {1, 0.26F}}};

// The thumb's side of the forearm, from the wrist on.
const Path kForearmSide{{0.345F, -0.76F}, {0.345F, -1.05F}, {0.40F, -1.6F},
                        {0.48F, -2.6F},   {0.5F, -4},       {0.5F, kForearmEnd}};

// Where the thumb's web leaves the side of the palm.
const Point kThumbWebStart{0.5F, 0.085F};

void append(Path& path, const Path& more) { path.insert(path.end(), more.begin(), more.end()); }

void append_digit(Path& path, const Limb& digit, std::span<const Girth> profile) {
  for (const Girth& girth : profile) path.push_back(digit.at(girth.along, -girth.across));
  for (const Girth& girth : std::views::reverse(profile)) path.push_back(digit.at(girth.along, girth.across));
}

// The two corners at the bottom of a web, set square to the gap so that it rounds into a U.
Path web_between(const Limb& first, const Limb& second) {
  constexpr float kHalfWidth = 0.02F;
  const Point bottom = mix(first.at(0, 1), second.at(0, -1), 0.5F);
  const Point half = heading((first.angle + second.angle + kPi) / 2) * kHalfWidth;
  return {bottom - half, bottom + half};
}

Path on_forearm(const Path& hand, const Anatomy& anatomy) {
  const Path side = anatomy.place(kForearmSide);
  Path corners;
  for (const Point point : std::views::reverse(side)) corners.emplace_back(-point.x, point.y);
  append(corners, hand);
  append(corners, side);
  return rounded(corners, kRounds);
}

}  // namespace

Path open_outline(const Anatomy& anatomy) {
  const float bulge = 0.07F * (anatomy.fleshiness - 1);
  Path hand = anatomy.place(
      Path{{-0.385F, -0.62F}, {-0.48F - bulge, -0.40F}, {-0.525F - bulge, -0.08F}, {-0.51F, 0.22F}});
  for (std::size_t i = 0; i < anatomy.fingers.size(); ++i) {
    if (i > 0) append(hand, web_between(anatomy.fingers[i - 1], anatomy.fingers[i]));
    append_digit(hand, anatomy.fingers[i], kFingerProfile);
  }
  append(hand, anatomy.place(Path{{0.505F, 0.36F}, {0.49F, 0.19F}, kThumbWebStart}));
  append_digit(hand, anatomy.thumb, kThumbProfile);
  append(hand, anatomy.place(Path{{0.74F + bulge / 2, -0.27F}, {0.57F + bulge, -0.49F}, {0.40F, -0.64F}}));
  return on_forearm(hand, anatomy);
}

Path fist_outline(const Anatomy& anatomy) {
  constexpr float kKnuckleHalfWidth = 0.04F;
  constexpr float kValleyDepth = 0.075F;
  const float bulge = 0.1F * (anatomy.fleshiness - 1);
  Path hand = anatomy.place(Path{{-0.39F, -0.5F}, {-0.46F, -0.15F}, {-0.52F, 0.17F}, {-0.52F, 0.31F}});
  for (std::size_t i = 0; i < anatomy.fingers.size(); ++i) {
    const Point knuckle = anatomy.fingers[i].base;
    if (i > 0) {
      const Point between = mix(anatomy.fingers[i - 1].base, knuckle, 0.5F);
      hand.emplace_back(between.x, between.y - kValleyDepth * (2 - anatomy.fleshiness));
    }
    hand.emplace_back(knuckle.x - kKnuckleHalfWidth, knuckle.y);
    hand.emplace_back(knuckle.x + kKnuckleHalfWidth, knuckle.y);
  }
  append(hand, anatomy.place(Path{{0.52F, 0.41F}, {0.53F, 0.24F}, {0.49F + bulge, -0.1F}, {0.40F, -0.48F}}));
  return on_forearm(hand, anatomy);
}

std::array<Point, 4> webs_of(const Anatomy& anatomy) {
  std::array<Point, 4> webs;
  for (std::size_t i = 0; i + 1 < anatomy.fingers.size(); ++i) {
    const Path corners = web_between(anatomy.fingers[i], anatomy.fingers[i + 1]);
    webs[i] = mix(corners.front(), corners.back(), 0.5F);
  }
  const Girth root = kThumbProfile.front();
  webs.back() = mix(anatomy.place(kThumbWebStart), anatomy.thumb.at(root.along, -root.across), 0.5F);
  return webs;
}

}  // namespace thenar::synth
