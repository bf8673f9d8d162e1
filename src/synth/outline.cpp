#include "synth/outline.hpp"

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
constexpr std::array<Girth, 8> kFingerProfile{{{0, 1},
                                               {0.07F, 0.97F},
                                               {kMiddleJoint, 1.05F},
                                               {0.52F, 0.93F},
                                               {kLastJoint, 0.92F},
                                               {0.82F, 0.88F},
                                               {0.95F, 0.74F},
                                               {1, 0.3F}}};
constexpr std::array<Girth, 6> kThumbProfile{
    {{0.06F, 1.03F}, {0.26F, 0.86F}, {kThumbJoint, 0.97F}, {0.75F, 0.82F}, {0.94F, 0.64F}, {1, 0.26F}}};

// The thumb's side of the forearm, from the wrist to beyond the edge of the most oblong frame.
const Path kForearmSide{{0.345F, -0.76F}, {0.345F, -1.05F}, {0.40F, -1.6F},
                        {0.48F, -2.6F},   {0.5F, -4},       {0.5F, -14}};

// Where the thumb's web leaves the side of the palm.
const Point kThumbWebStart{0.495F, 0.055F};

void append(Path& path, const Path& more) { path.insert(path.end(), more.begin(), more.end()); }

void append_digit(Path& path, const Limb& digit, std::span<const Girth> profile) {
  for (const Girth& girth : profile) path.push_back(digit.at(girth.along, -girth.across));
  for (auto girth = profile.rbegin(); girth != profile.rend(); ++girth) {
    path.push_back(digit.at(girth->along, girth->across));
  }
}

Path on_forearm(const Path& hand, const Anatomy& anatomy) {
  const Path side = anatomy.place(kForearmSide);
  Path corners;
  for (auto point = side.rbegin(); point != side.rend(); ++point) corners.emplace_back(-point->x, point->y);
  append(corners, hand);
  append(corners, side);
  return rounded(corners, kRounds);
}

}  // namespace

Path open_outline(const Anatomy& anatomy) {
  const float bulge = 0.07F * (anatomy.fleshiness - 1);
  Path hand = anatomy.place(
      Path{{-0.385F, -0.62F}, {-0.48F - bulge, -0.40F}, {-0.525F - bulge, -0.08F}, {-0.505F, 0.24F}});
  for (const Limb& finger : anatomy.fingers) append_digit(hand, finger, kFingerProfile);
  append(hand, anatomy.place(Path{{0.50F, 0.36F}, {0.485F, 0.17F}, kThumbWebStart}));
  append_digit(hand, anatomy.thumb, kThumbProfile);
  append(hand, anatomy.place(Path{{0.72F + bulge, -0.30F}, {0.56F + bulge, -0.50F}, {0.40F, -0.64F}}));
  return on_forearm(hand, anatomy);
}

Path fist_outline(const Anatomy& anatomy) {
  constexpr float kKnuckleHalfWidth = 0.04F;
  constexpr float kValleyDepth = 0.085F;
  const float bulge = 0.1F * (anatomy.fleshiness - 1);
  Path hand = anatomy.place(Path{{-0.39F, -0.5F}, {-0.46F, -0.15F}, {-0.51F, 0.18F}, {-0.50F, 0.33F}});
  for (std::size_t i = 0; i < anatomy.fingers.size(); ++i) {
    const Point knuckle = anatomy.fingers[i].base;
    if (i > 0) {
      const Point between = mix(anatomy.fingers[i - 1].base, knuckle, 0.5F);
      hand.emplace_back(between.x, between.y - kValleyDepth * (2 - anatomy.fleshiness));
    }
    hand.emplace_back(knuckle.x - kKnuckleHalfWidth, knuckle.y);
    hand.emplace_back(knuckle.x + kKnuckleHalfWidth, knuckle.y);
  }
  append(hand, anatomy.place(Path{{0.51F, 0.42F}, {0.525F, 0.24F}, {0.49F + bulge, -0.1F}, {0.40F, -0.48F}}));
  return on_forearm(hand, anatomy);
}

std::array<Point, 4> webs_of(const Anatomy& anatomy) {
  std::array<Point, 4> webs;
  for (std::size_t i = 0; i + 1 < anatomy.fingers.size(); ++i) {
    webs[i] = mix(anatomy.fingers[i].at(0, 1), anatomy.fingers[i + 1].at(0, -1), 0.5F);
  }
  const Girth root = kThumbProfile.front();
  webs.back() = mix(anatomy.place(kThumbWebStart), anatomy.thumb.at(root.along, -root.across), 0.5F);
  return webs;
}

}  // namespace thenar::synth
