#pragma once

#include <array>

#include "synth/dice.hpp"
#include "synth/path.hpp"

namespace thenar::synth {

/// A straight part of the hand, with coordinates that move with it.
struct Limb {
  Point base;
  float angle = 0;  ///< As `heading` takes it.
  float length = 0;
  float width = 0;  ///< At the base.

  /// `along` is 0 at the base and 1 at the tip; `across` is ±1 at the sides.
  Point at(float along, float across) const {
    const Point ahead = heading(angle);
    return base + ahead * (along * length) + Point(ahead.y, -ahead.x) * (across * width / 2);
  }
};

/// Where the joints lie along a digit.
inline constexpr float kMiddleJoint = 0.34F;
inline constexpr float kLastJoint = 0.66F;
inline constexpr float kThumbJoint = 0.48F;

/// The y of the wrist crease on the average hand.
inline constexpr float kWrist = -0.68F;
/// The y at which the forearm stops: beyond the edge of the most oblong frame.
inline constexpr float kForearmEnd = -14;

/// One hand's proportions, and how its digits are held.
struct Anatomy {
  float size = 1;  ///< This and the next three are relative to the average hand.
  float palm_length = 1;
  float wrist_width = 1;
  float fleshiness = 1;
  std::array<Limb, 4> fingers;  ///< From the little finger to the index.
  Limb thumb;

  /// Where a place on the average hand lies on this one.
  Point place(Point average) const;
  Path place(Path average) const;
};

/// The build is the person's; the hand departs from it a little.
Anatomy make_anatomy(Dice person, Dice hand);

/// The same hand with its digits spread as for one capture. `change` is 1 in the first session.
Anatomy spread_digits(Anatomy anatomy, Dice& pose, float change);

}  // namespace thenar::synth
