#include "synth/anatomy.hpp"

#include <algorithm>

namespace thenar::synth {
namespace {

// An adult's hand, 85 mm across the palm and 190 mm long, held comfortably open.
const std::array<Limb, 4> kAverageFingers{{
    {{-0.395F, 0.43F}, -19 * kDegree, 0.71F, 0.2F},
    {{-0.150F, 0.540F}, -8 * kDegree, 0.87F, 0.216F},
    {{0.105F, 0.580F}, 1 * kDegree, 0.94F, 0.228F},
    {{0.372F, 0.535F}, 10 * kDegree, 0.84F, 0.232F},
}};
const Limb kAverageThumb{{0.645F, -0.08F}, 41 * kDegree, 0.68F, 0.29F};

}  // namespace

Point Anatomy::place(Point average) const {
  const float toward_wrist = std::clamp(average.y / kWrist, 0.0F, 1.0F);
  return {average.x * std::lerp(1.0F, wrist_width, toward_wrist), average.y * palm_length};
}

Path Anatomy::place(Path average) const {
  for (Point& point : average) point = place(point);
  return average;
}

Anatomy make_anatomy(Dice person, Dice hand) {
  Anatomy anatomy{.size = 1 + person.within(0.06F),
                  .palm_length = 1 + person.within(0.07F),
                  .wrist_width = 1 + person.within(0.07F),
                  .fleshiness = 1 + person.within(0.3F)};
  const float reach = 1 + person.within(0.07F);
  const float girth = person.between(0.94F, 1.03F);
  const auto individual = [&](Limb digit) {
    digit.base.y += person.within(0.014F);
    digit.base = anatomy.place(digit.base) + hand.offset(0.003F);
    digit.angle += hand.within(1.2F * kDegree);
    digit.length *= reach + person.within(0.03F);
    digit.length *= 1 + hand.within(0.01F);
    digit.width *= girth + person.within(0.02F);
    return digit;
  };
  for (std::size_t i = 0; i < kAverageFingers.size(); ++i)
    anatomy.fingers[i] = individual(kAverageFingers[i]);
  anatomy.thumb = individual(kAverageThumb);
  return anatomy;
}

Anatomy spread_digits(Anatomy anatomy, Dice& pose, float change) {
  // The least spread still leaves a gap between any two fingers.
  const float spread = 1.05F + pose.within(0.25F * change);
  for (Limb& finger : anatomy.fingers) finger.angle = finger.angle * spread + pose.within(1.2F * kDegree);
  anatomy.thumb.angle += pose.within(6 * kDegree * change);
  return anatomy;
}

}  // namespace thenar::synth
