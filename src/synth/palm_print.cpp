#include "synth/palm_print.hpp"

#include <algorithm>

namespace thenar::synth {
namespace {

// The creases of the ball of the thumb run round this place and away from it.
const Point kThumbRoot{0.68F, -0.2F};

// A short, slightly bent line.
Path arc(Point middle, float angle, float length, Dice& dice) {
  const Point half = heading(angle) * (length / 2);
  return {middle - half, middle + dice.offset(0.11F * length), middle + half};
}

// A smooth curve near `corners`, with the small kinks that skin has.
Path wavering(const Path& corners, int rounds, Dice& dice) {
  Path path = rounded(corners, rounds);
  for (Point& point : path) point += dice.offset(0.0035F);
  return rounded(path, 1);
}

// A deep fold in a soft valley, with strands braided along it and twigs leaving it.
void add_principal_line(Marks& print, const Path& corners, float depth, Dice& dice) {
  const Path path = wavering(corners, 3, dice);
  const float width = dice.between(0.009F, 0.014F);
  print.add_tapered(path, width, depth);
  for (Dab& dab : print.lines.back())
    dab.strength = std::sqrt(dab.strength * depth) * dice.between(0.7F, 1.1F);
  print.add_tapered(rounded(corners, 2), 0.055F, 0.22F * depth);
  for (int twigs = 8 + dice.below(10); twigs > 0; --twigs) {
    const int at = dice.below(static_cast<int>(path.size()) - 4);
    const float angle = angle_of(path[at + 4] - path[at]) + dice.normal(0.45F);
    const float length = dice.between(0.06F, 0.2F);
    const Path twig = rounded(arc(path[at] + heading(angle) * (0.4F * length), angle, length, dice), 2);
    print.add_tapered(twig, 0.007F, depth * dice.between(0.2F, 0.5F));
  }
}

void add_principal_lines(Marks& print, const Anatomy& anatomy, Dice& dice) {
  const auto near = [&](Point average, float reach_x, float reach_y) {
    return average + Point{dice.within(reach_x), dice.within(reach_y)};
  };
  const auto add = [&](const Path& corners, float depth) {
    add_principal_line(print, anatomy.place(corners), depth * dice.between(0.75F, 1.2F), dice);
  };
  const Point rise(0, dice.within(0.05F));

  // The heart line, from the little finger's edge toward the index finger.
  add({near({-0.55F, 0.16F}, 0, 0.04F) + rise, near({-0.25F, 0.18F}, 0.05F, 0.05F) + rise,
       near({0.04F, 0.28F}, 0.07F, 0.05F) + rise, near({0.24F, 0.44F}, 0.12F, 0.08F)},
      0.3F);
  // The head line and the life line start together, or nearly, above the thumb.
  const Point start = near({0.53F, 0.24F}, 0, 0.04F) + rise;
  add({start, near({0.22F, 0.16F}, 0.05F, 0.05F) + rise, near({-0.06F, 0.04F}, 0.06F, 0.07F) + rise,
       near({-0.31F, -0.1F}, 0.11F, 0.14F)},
      0.27F);
  const Point sweep(dice.within(0.07F), 0);
  add({start - Point(0, dice.between(0, 0.07F)), near({0.25F, 0.09F}, 0.04F, 0.04F) + rise + sweep,
       near({0.07F, -0.16F}, 0.04F, 0.06F) + sweep, near({0.02F, -0.44F}, 0.05F, 0.05F) + sweep,
       near({0.1F, -0.66F}, 0.09F, 0.05F)},
      0.28F);
  // About half of all palms also have a line up the middle.
  if (dice.chance(0.55F)) {
    add({near({-0.05F, -0.52F}, 0.1F, 0.12F), near({-0.07F, -0.2F}, 0.08F, 0.05F),
         near({-0.02F, 0.08F}, 0.09F, 0.05F), near({0.03F, 0.33F}, 0.12F, 0.13F)},
        0.15F);
  }
}

// Two families that cross, in directions that drift over the palm in each hand's own way.
class CreaseDirections {
 public:
  explicit CreaseDirections(Dice& dice) : middle_(dice.within(kPi)), drift_(dice.offset(2.0F)) {}

  float at(Point place, Dice& dice) const {
    constexpr float kBallOfThumb = 0.55F;
    const Point from_thumb = place - kThumbRoot;
    const float grain =
        length_of(from_thumb) < kBallOfThumb ? angle_of(from_thumb) : middle_ + drift_.dot(place);
    const float family = dice.chance(0.45F) ? kPi / 2 : 0;
    return grain + family + dice.normal(0.3F);
  }

 private:
  float middle_;
  Point drift_;
};

struct CreaseKind {
  int count;
  float length;
  float width;
  float depth;
  int rounds;
};

void add_creases(Marks& print, const Anatomy& anatomy, Dice& dice) {
  // From the few that anyone would notice to the many that only roughen the skin.
  constexpr std::array<CreaseKind, 3> kKinds{
      {{22, 0.3F, 0.009F, 0.09F, 2}, {170, 0.17F, 0.009F, 0.05F, 2}, {900, 0.08F, 0.006F, 0.042F, 1}}};
  const CreaseDirections directions(dice);
  const float age = dice.between(0.8F, 1.25F);
  for (const CreaseKind& kind : kKinds) {
    for (int i = 0; i < kind.count; ++i) {
      const Point place = anatomy.place(Point{dice.between(-0.5F, 0.62F), dice.between(-0.62F, 0.5F)});
      const float angle = directions.at(place, dice);
      const float length = kind.length * dice.between(0.5F, 1.5F);
      const Path path = rounded(arc(place, angle, length, dice), kind.rounds);
      print.add_tapered(path, kind.width, kind.depth * age * dice.between(0.4F, 1.4F));
    }
  }
}

// A bundle of `folds` creases across a limb.
void add_joint(Marks& print, const Limb& limb, float along, int folds, float depth, Dice& dice) {
  constexpr float kFoldGap = 0.024F;
  const auto across = [&](float at, float sag) {
    const float skew = dice.within(0.014F / limb.length);
    return Path{limb.at(at + skew, -1.15F), limb.at(at + sag, 0), limb.at(at - skew, 1.15F)};
  };
  const float bow = dice.within(0.1F * limb.width / limb.length);
  print.add_tapered(rounded(across(along, bow), 1), 0.06F, 0.35F * depth);
  for (int fold = 0; fold < folds; ++fold) {
    const float offset = (fold - (folds - 1) / 2.0F) * kFoldGap / limb.length;
    const Path path = wavering(across(along + offset, bow + offset + dice.within(0.015F)), 2, dice);
    print.add_tapered(path, 0.009F, depth * dice.between(0.6F, 1.2F));
  }
}

void add_grain(Marks& print, const Limb& limb, Dice& dice) {
  // The middle size is the one that recognition sees best.
  print.add_mottle(limb, 1300, 0.021F, 0.035F, dice);
  print.add_mottle(limb, 3000, 0.007F, 0.07F, dice);
}

void add_digit_skin(Marks& print, const Limb& digit, Dice& dice) {
  constexpr int kWrinkles = 36;
  for (int i = 0; i < kWrinkles; ++i) {
    const Point share{dice.between(0.05F, kLastJoint), dice.within(0.7F)};
    const float family = dice.chance(0.4F) ? kPi / 2 : 0;
    const float angle = digit.angle + family + dice.normal(0.12F);
    const Path path = arc(digit.at(share.x, share.y), angle, 0.12F, dice);
    print.add_tapered(path, 0.006F, dice.between(0.03F, 0.08F));
  }
  add_grain(print, digit, dice);
}

}  // namespace

Marks make_palm_print(const Anatomy& anatomy, Dice dice) {
  Marks print;
  add_principal_lines(print, anatomy, dice);
  add_creases(print, anatomy, dice);
  add_grain(print, kPalmArea, dice);
  for (const Limb& finger : anatomy.fingers) {
    add_joint(print, finger, 0.01F, 1 + dice.below(2), 0.2F, dice);
    add_joint(print, finger, kMiddleJoint + dice.within(0.02F), 2, 0.24F, dice);
    add_joint(print, finger, kLastJoint + dice.within(0.02F), 1, 0.24F, dice);
    add_digit_skin(print, finger, dice);
  }
  add_joint(print, anatomy.thumb, 0, 2, 0.17F, dice);
  add_joint(print, anatomy.thumb, kThumbJoint, 2, 0.22F, dice);
  add_digit_skin(print, anatomy.thumb, dice);
  const Limb wrist{anatomy.place(Point(0, kWrist)), kPi, 0.5F, 0.66F};
  add_joint(print, wrist, 0.04F, 2, 0.14F, dice);
  add_joint(print, wrist, dice.between(0.2F, 0.3F), 1, 0.09F, dice);
  print.add_mottle(kForearmArea, 1400, 0.012F, 0.045F, dice);
  return print;
}

}  // namespace thenar::synth
