#include "hand/finger_gaps.hpp"

#include <algorithm>
#include <array>

namespace thenar {
namespace {

// Lengths in this file are in radii of the silhouette's inscribed circle; a finger is about 0.45 wide.

// How far along the outline a notch is judged, and how sharply it must turn there.
constexpr float kNotchReach = 0.2F;
constexpr float kLeastNotchTurn = radians(28);

// The two sides of an open gap part by less than this.
constexpr float kWidestOpening = radians(75);

// How much darker than the skin on both sides a crease between fingers is. Palm lines are mostly fainter.
constexpr float kCreaseContrast = 0.13F;
// Deeper shadow counts no more than this, so that a short black spot cannot outweigh a long pale stretch.
constexpr float kFullCreaseContrast = 0.3F;

std::vector<int> find_notches(const Outline& outline, int reach) {
  std::vector<float> turns(outline.size());
  for (int i = 0; i < outline.size(); ++i) {
    const Point before = outline[i] - outline[i - reach];
    const Point after = outline[i + reach] - outline[i];
    // The outline runs anticlockwise, so it turns clockwise in a notch. In a slit it turns right back.
    if (right_of(before).dot(after) >= 0) turns[i] = std::abs(angle_between(before, after));
  }
  std::vector<int> notches;
  for (int i = 0; i < outline.size(); ++i) {
    bool sharpest = turns[i] >= kLeastNotchTurn;
    for (int step = 1; sharpest && step <= reach; ++step) {
      sharpest = turns[i] > turns[(i + outline.size() - step) % outline.size()] &&
                 turns[i] >= turns[(i + step) % outline.size()];
    }
    if (sharpest) notches.push_back(i);
  }
  return notches;
}

// The part of a gap that the outline shows. Its length is 0 where the fingers touch up to their tips.
FingerGap open_part(const Silhouette& silhouette, int notch, int reach) {
  const Outline& outline = silhouette.outline;
  FingerGap gap{outline[notch], right_of(unit(outline[notch + reach] - outline[notch - reach]))};
  for (int steps = 2 * reach; steps <= 6 * reach; steps += reach) {
    const Point one_side = outline[notch - steps] - gap.web;
    const Point other_side = outline[notch + steps] - gap.web;
    const float depth = std::min(length(one_side), length(other_side));
    if (depth < 0.7F * static_cast<float>(steps)) break;
    if (std::abs(angle_between(one_side, other_side)) > kWidestOpening) {
      if (gap.length > 0 || steps > 2 * reach) break;
      continue;
    }
    gap.direction = unit(unit(one_side) + unit(other_side));
    gap.length = depth;
  }
  if (gap.length == 0) return gap;

  // A web is round: take the middle of its lowest stretch.
  float lowest = 0;
  for (int i = notch - reach; i <= notch + reach; ++i) {
    lowest = std::min(lowest, (outline[i] - gap.web).dot(gap.direction));
  }
  Point sum;
  float weights = 0;
  for (int i = notch - reach; i <= notch + reach; ++i) {
    const float weight = std::max(0.0F, lowest + 1.5F - (outline[i] - gap.web).dot(gap.direction));
    sum += outline[i] * weight;
    weights += weight;
  }
  gap.web = sum / weights;
  return gap;
}

class CreaseTracer {
 public:
  CreaseTracer(const Silhouette& silhouette, const cv::Mat& grey)
      : radius_(silhouette.radius),
        step_(std::max(1.0F, radius_ / 32)),
        flank_(std::max(2.0F, 0.11F * radius_)),
        // Background seen between two fingers counts as the darkest of creases, whatever its colour.
        relief_(grey & silhouette.foreground) {}

  std::optional<FingerGap> extend(const FingerGap& gap) const {
    const Point inward = best_direction(gap);
    const Point end = follow(gap.web, inward);
    const float gained = length(end - gap.web);
    if (gained < 0.1F * radius_) return std::nullopt;
    return FingerGap{end, unit(gap.direction * gap.length + gap.web - end), gap.length + gained};
  }

 private:
  // Positive on a crease that runs at right angles to `across`, negative off it.
  float evidence(Point point, Point across) const {
    const int skin =
        std::min(pixel_at(relief_, point + across * flank_), pixel_at(relief_, point - across * flank_));
    const int floor = pixel_at(relief_, point, 255);
    if (skin == 0) return floor == 0 ? 0 : -kCreaseContrast;
    const float contrast = static_cast<float>(skin - floor) / static_cast<float>(skin);
    return std::clamp(contrast, 0.0F, kFullCreaseContrast) - kCreaseContrast;
  }

  Point best_direction(const FingerGap& gap) const {
    // The notch beside a shorter finger is lopsided, so it says little about the way the crease runs.
    const int spread = gap.length > 0 ? 3 : 12;
    Point best;
    float best_sum = -1e9F;
    for (int turn = -spread; turn <= spread; ++turn) {
      const Point inward = turned(-gap.direction, radians(5) * static_cast<float>(turn));
      float sum = 0;
      for (int i = 1; i <= 16; ++i) {
        sum += evidence(gap.web + inward * (0.045F * radius_ * static_cast<float>(i)), right_of(inward));
      }
      sum -= 0.004F * static_cast<float>(std::abs(turn));
      if (sum > best_sum) std::tie(best, best_sum) = std::pair(inward, sum);
    }
    return best;
  }

  // Dynamic programming over paths that may drift sideways. The crease ends where its evidence peaks.
  Point follow(Point start, Point inward) const {
    constexpr int kLanes = 21;
    constexpr float kDriftCost = 0.1F;
    constexpr float kLongestFinger = 2.6F;
    // Evidence that may be lost on the way, to a ring or a peg: that of a quarter of a radius of bare skin.
    const float patience = 0.25F * radius_ / step_ * kCreaseContrast;

    const Point across = right_of(inward);
    const float lane_width = 0.8F * step_;
    std::array<float, kLanes> sums{};
    for (int lane = 0; lane < kLanes; ++lane)
      sums[lane] = -kDriftCost * static_cast<float>(std::abs(lane - kLanes / 2));
    Point end = start;
    float peak = 0;
    for (int steps = 1; static_cast<float>(steps) * step_ < kLongestFinger * radius_; ++steps) {
      const auto before = sums;
      for (int lane = 0; lane < kLanes; ++lane) {
        const int offset = lane - kLanes / 2;
        const Point point = start + inward * (static_cast<float>(steps) * step_) +
                            across * (static_cast<float>(offset) * lane_width);
        const float drifted = std::max(before[std::max(lane - 1, 0)], before[std::min(lane + 1, kLanes - 1)]);
        sums[lane] = std::max(before[lane], drifted - kDriftCost) + evidence(point, across);
        if (sums[lane] > peak) std::tie(end, peak) = std::pair(point, sums[lane]);
      }
      if (std::ranges::max(sums) < peak - patience) break;
    }
    return end;
  }

  float radius_;
  float step_;
  float flank_;
  cv::Mat relief_;
};

}  // namespace

std::vector<FingerGap> find_finger_gaps(const Silhouette& silhouette, const cv::Mat& grey) {
  const int reach = std::max(3, cvRound(kNotchReach * silhouette.radius));
  std::vector<FingerGap> gaps;
  const auto tracer = grey.empty() ? std::nullopt : std::optional(CreaseTracer(silhouette, grey));
  for (const int notch : find_notches(silhouette.outline, reach)) {
    gaps.push_back(open_part(silhouette, notch, reach));
    // A deep palm line can continue a gap too, so both readings are kept for the model to choose from.
    if (const auto longer = tracer ? tracer->extend(gaps.back()) : std::nullopt) {
      gaps.back().missed_crease = longer->length - gaps.back().length;
      gaps.push_back(*longer);
    }
  }
  std::erase_if(gaps, [&](const FingerGap& gap) { return gap.length < 0.3F * silhouette.radius; });
  return gaps;
}

}  // namespace thenar
