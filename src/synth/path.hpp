#pragma once

#include <cmath>
#include <numbers>
#include <opencv2/core/types.hpp>
#include <vector>

namespace thenar::synth {

/// A place on the hand, in palm widths from the palm's centre: x toward the thumb, y toward the fingers.
using Point = cv::Point2f;
using Path = std::vector<Point>;

inline constexpr float kPi = std::numbers::pi_v<float>;
inline constexpr float kDegree = kPi / 180;

/// The unit vector at `angle` radians from the fingers toward the thumb.
inline Point heading(float angle) { return {std::sin(angle), std::cos(angle)}; }
inline float angle_of(Point direction) { return std::atan2(direction.x, direction.y); }
inline float length_of(Point vector) { return std::sqrt(vector.dot(vector)); }
inline Point mix(Point from, Point to, float share) { return from + (to - from) * share; }

/// Cuts every corner `rounds` times (Chaikin). The curve keeps both ends, passes through the middle of each
/// inner side, and never overshoots.
Path rounded(Path corners, int rounds);

}  // namespace thenar::synth
