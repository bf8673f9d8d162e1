#include "synth/camera.hpp"

#include <algorithm>

#include "synth/anatomy.hpp"

namespace thenar::synth {
namespace {

// Each limit is for the first session.
constexpr float kMostTurn = 10 * kDegree;
constexpr float kMostTilt = 9 * kDegree;
constexpr float kMostZoom = 0.04F;
constexpr float kMostShift = 0.06F;     // Of the frame's sides.
constexpr float kMostStretch = 0.006F;  // Palm widths per ripple; half a millimetre.

constexpr float kDistance = 6;    // Palm widths from the lens; half a metre.
constexpr float kMargin = 0.03F;  // Of the frame's shorter side, kept clear of the hand.

// Within 1e-4, for angles of a few dozen turns. Every mark is projected, and std::sin would be most of that.
float quick_sine(float angle) {
  constexpr float kToBePositive = 64.5F;
  const float turns = angle * (1 / (2 * kPi)) + kToBePositive;
  const float t = turns - static_cast<float>(static_cast<int>(turns)) - 0.5F;
  const float u = t * t;
  return t * (0.25F - u) * (25.13229F + u * (-64.79915F + u * (66.31929F + u * -32.87944F)));
}

cv::Matx22f clockwise(float angle) {
  return {std::cos(angle), -std::sin(angle), std::sin(angle), std::cos(angle)};
}

}  // namespace

Camera::Camera(const Framing& framing, const Path& outline, Dice& pose, float change)
    : frame_(framing.frame) {
  for (Ripple& ripple : stretch_) {
    const float wavelength = pose.between(1.0F, 2.2F);
    ripple = {heading(pose.within(kPi)) * (2 * kPi / wavelength), pose.within(kPi),
              pose.offset(kMostStretch * change)};
  }
  const Point tilt = pose.offset(kMostTilt * change);
  perspective_ = tilt / kDistance;
  const cv::Matx22f facing(framing.thumb_on_left ? -std::cos(tilt.x) : std::cos(tilt.x), 0, 0,
                           -std::cos(tilt.y));
  turn_ = clockwise(framing.rotation.value_or(pose.within(kMostTurn * change))) * facing;
  fit(outline, framing.palm_share * std::min(frame_.width, frame_.height), pose, change);
}

void Camera::fit(const Path& outline, float usual_scale, Dice& pose, float change) {
  constexpr float kLowestKept = kWrist - 0.2F;
  cv::Point2f low;
  cv::Point2f high;
  for (const Point place : outline) {
    if (place.y < kLowestKept) continue;
    const cv::Point2f seen = project(place);
    low = {std::min(low.x, seen.x), std::min(low.y, seen.y)};
    high = {std::max(high.x, seen.x), std::max(high.y, seen.y)};
  }
  const cv::Point2f extent = high - low;
  const cv::Point2f sides(frame_.width, frame_.height);
  const cv::Point2f room = sides - cv::Point2f(2, 2) * kMargin * std::min(sides.x, sides.y);
  const float wanted = usual_scale * (1 + pose.within(kMostZoom * change));
  const float scale = std::min({wanted, room.x / extent.x, room.y / extent.y});
  const cv::Point2f slack = (room - extent * scale) / 2;
  const cv::Point2f most_shift = sides * kMostShift * change;
  const cv::Point2f shift{pose.within(std::min(slack.x, most_shift.x)),
                          pose.within(std::min(slack.y, most_shift.y))};
  scale_ = {scale, scale};
  origin_ = sides / 2 + shift - mix(low, high, 0.5F) * scale;
}

cv::Point2f Camera::project(Point place) const {
  Point stretched = place;
  for (const Ripple& ripple : stretch_) {
    stretched += ripple.amplitude * quick_sine(ripple.frequency.dot(place) + ripple.phase);
  }
  // Far up the forearm the depth is held, or a strong tilt would carry the arm into the lens.
  const float depth = std::clamp(1 + perspective_.dot(stretched), 0.85F, 1.15F);
  const cv::Point2f seen = turn_ * (stretched / depth);
  return origin_ + cv::Point2f(seen.x * scale_.x, seen.y * scale_.y);
}

Camera Camera::resized(cv::Size grid) const {
  const cv::Point2f ratio(static_cast<float>(grid.width) / frame_.width,
                          static_cast<float>(grid.height) / frame_.height);
  Camera camera = *this;
  camera.frame_ = grid;
  camera.scale_ = {scale_.x * ratio.x, scale_.y * ratio.y};
  camera.origin_ = {(origin_.x + 0.5F) * ratio.x - 0.5F, (origin_.y + 0.5F) * ratio.y - 0.5F};
  return camera;
}

}  // namespace thenar::synth
