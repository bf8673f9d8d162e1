#include "hand/open_hand.hpp"

#include <algorithm>
#include <array>

namespace thenar {
namespace {

// Lengths in this file are in spans: the distance between the two outer webs of the four fingers.
constexpr float kBodySide = 1.38F;
constexpr float kBodyCentreBelowWebs = 0.77F;

// A ragged outline has many notches; trying every three of them would take too long and find a hand by luck.
constexpr std::size_t kMostGaps = 24;

// Three gaps taken for those between four fingers, from left to right with the fingers up.
struct FingerRow {
  FingerRow(const FingerGap& left_gap, const FingerGap& middle_gap, const FingerGap& right_gap)
      : left(left_gap),
        middle(middle_gap),
        right(right_gap),
        span(std::max(length(right.web - left.web), 1.0F)),
        across((right.web - left.web) / span),
        up(-right_of(across)),
        base((left.web + right.web) / 2) {}

  FingerGap left;
  FingerGap middle;
  FingerGap right;
  float span;
  Point across;
  Point up;
  Point base;
};

float misfit_of_fingers(const FingerRow& row, float radius) {
  const Point middle = (row.middle.web - row.base) / row.span;
  float misfit = deviation(middle.dot(row.across), 0, 0.06F) + deviation(middle.dot(row.up), 0.11F, 0.08F) +
                 deviation(std::log(row.span / radius), 0, 0.2F) +
                 deviation(angle_between(row.up, row.middle.direction), 0, radians(17)) +
                 deviation(angle_between(row.left.direction, row.middle.direction), radians(8), radians(12)) +
                 deviation(angle_between(row.middle.direction, row.right.direction), radians(8), radians(12));
  for (const FingerGap& gap : {row.left, row.middle, row.right}) {
    constexpr float kLongGap = 0.7F;
    misfit += deviation(std::min(gap.length / row.span, kLongGap), kLongGap, 0.25F);
    // A dark line beyond a web is more often the crease between closed fingers than a palm line.
    misfit += std::min(6 * gap.missed_crease / row.span, 4.0F);
  }
  return misfit;
}

// The width of the palm just below the fingers, above the root of the thumb.
float palm_width(const Silhouette& silhouette, const FingerRow& row) {
  constexpr std::array kDepths = {0.15F, 0.25F, 0.35F};
  float sum = 0;
  for (const float depth : kDepths) {
    const Point from = row.base - row.up * (depth * row.span);
    sum += silhouette.run_to_edge(from, row.across) + silhouette.run_to_edge(from, -row.across);
  }
  return sum / kDepths.size();
}

// From the webs to the tip of the longest finger, if it is in the picture.
std::optional<float> finger_length(const Silhouette& silhouette, Point base, Point direction) {
  const auto reach = [&](Point point) { return (point - base).dot(direction); };
  const Point tip = std::ranges::max(silhouette.outline.points(), {}, reach);
  return silhouette.on_frame(tip) ? std::nullopt : std::optional(reach(tip));
}

// The webs draw together by up to a quarter when the fingers close, so they set neither size nor direction
// alone. The weights are a least-squares fit to the turn and scale that best align two captures of a hand.
HandPose pose_behind(const Silhouette& silhouette, const FingerRow& row) {
  const Point fingers = unit(row.left.direction + row.middle.direction + row.right.direction);
  const float slant = angle_between(row.up, fingers);
  // Each is the logarithm of a measure against its usual number of spans.
  const float width = std::log(std::max(palm_width(silhouette, row), 1.0F) / (1.93F * row.span));
  const auto finger_pixels = finger_length(silhouette, row.base, fingers);
  const float finger = finger_pixels ? std::log(std::max(*finger_pixels, 1.0F) / (1.85F * row.span)) : 0;
  const float pitch = std::log(std::max(std::cos(slant), 0.5F) / 0.98F);

  const auto bounded = [](float correction) { return std::clamp(correction, -0.3F, 0.3F); };
  const float size =
      row.span * std::exp(0.3F * bounded(width) + 0.35F * bounded(finger) + 0.7F * bounded(pitch));
  const Point up = turned(row.up, 0.42F * slant);
  // A thumb held against the palm adds to its width, so too wide says less than too narrow.
  return {{row.base - up * (kBodyCentreBelowWebs * size), up, kBodySide * size},
          deviation(width, 0, width > 0 ? 0.2F : 0.07F) + deviation(finger, 0, 0.17F)};
}

}  // namespace

std::optional<HandPose> fit_open_hand(const Silhouette& silhouette, std::span<const FingerGap> gaps) {
  const std::size_t count = gaps.size();
  if (count > kMostGaps) return std::nullopt;
  std::optional<HandPose> best;
  float to_beat = kMostMisfit;
  // The outline runs anticlockwise, so with the fingers up it meets the gaps from right to left.
  for (std::size_t right = 0; right < count; ++right) {
    for (std::size_t middle = right + 1; middle < right + count; ++middle) {
      for (std::size_t left = middle + 1; left < right + count; ++left) {
        const FingerRow row(gaps[left % count], gaps[middle % count], gaps[right]);
        const float misfit = misfit_of_fingers(row, silhouette.radius);
        if (misfit >= to_beat) continue;
        HandPose pose = pose_behind(silhouette, row);
        pose.misfit += misfit + misfit_of_body(silhouette, pose.body);
        if (pose.misfit >= to_beat) continue;
        best = pose;
        to_beat = pose.misfit;
      }
    }
  }
  return best;
}

}  // namespace thenar
