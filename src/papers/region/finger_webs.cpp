#include "papers/region/finger_webs.hpp"

#include <algorithm>
#include <array>

namespace thenar::papers {
namespace {

// A ragged border has many valleys, and some three of them would pass for webs by luck.
constexpr std::size_t kMostValleys = 12;

struct Valley {
  int index;  // In the profile.
  Point point;
  float opening;  // The k-curvature: the angle between the chords that run `reach` samples either way.
};

// The outline runs anticlockwise, so with the fingers up these go from right to left.
std::vector<Valley> find_valleys(const DistanceProfile& profile, float radius) {
  // In radii: a scale that passes over rings and knuckles, and a chord shorter than the little finger.
  constexpr float kCoarsestScale = 0.12F;
  constexpr float kChord = 0.4F;
  constexpr float kWidestOpening = radians(140);
  const std::vector<Point>& border = profile.border;
  const int reach = std::max(2, cvRound(kChord * radius));
  std::vector<Valley> valleys;
  for (const int i : wavelet_minima(profile.distances, kCoarsestScale * radius)) {
    if (i < reach || i + reach >= std::ssize(border)) continue;
    const Point point = (border[i - 1] + border[i] + border[i + 1]) / 3;
    const float opening = angle_between(border[i + reach] - point, border[i - reach] - point);
    // The two sides of a slit may cross by a hair.
    if (opening > -radians(5) && opening < kWidestOpening) valleys.push_back({i, point, opening});
  }
  return valleys;
}

// The squared deviations, in spans between the outer webs, from the usual build of a hand.
// `tips` are those of the two fingers between the webs.
float misfit_of(const FingerWebs& webs, std::array<Point, 2> tips, const Silhouette& silhouette) {
  // A palm may be as warm as its background, or have the thumb against it.
  constexpr float kMissingPalmMisfit = 5;
  const auto deviation = [](float value, float usual, float spread) {
    return squared((value - usual) / spread);
  };
  const float span = std::max(length(webs.right - webs.left), 1.0F);
  const Point across = (webs.right - webs.left) / span;
  const Point up = -right_of(across);
  const Point base = (webs.left + webs.right) / 2;
  const Point middle = (webs.middle - base) / span;
  const Point palm = base - up * (0.3F * span);
  const float width = (silhouette.run_to_edge(palm, across) + silhouette.run_to_edge(palm, -across)) / span;
  const Point tip = std::ranges::max(tips, {}, [&](Point point) { return length(point - base); });
  const float finger = length(tip - base) / span;
  // The little finger's web is the lowest, so the fingers lean from `up` toward the thumb.
  const float lean = angle_between(up, webs.fingers);
  const float tilt = !webs.thumb ? std::abs(lean) : (*webs.thumb - base).dot(across) > 0 ? lean : -lean;
  return deviation(middle.dot(across), 0, 0.05F) + deviation(middle.dot(up), 0.13F, 0.07F) +
         std::min(deviation(width, 1.9F, 0.15F), kMissingPalmMisfit) +
         (silhouette.on_frame(tip) ? 1 : deviation(finger, 1.95F, 0.22F)) +
         deviation(tilt, radians(10), radians(10));
}

// The thumb's web lies beside the palm, about a span below the others.
std::optional<Point> thumb_web(const FingerWebs& webs, std::span<const Valley> valleys) {
  const Point span = webs.right - webs.left;
  const Point below = (webs.left + webs.right) / 2 + right_of(span);
  float nearest = 0.65F * length(span);
  std::optional<Point> best;
  for (const Valley& valley : valleys) {
    const float distance =
        std::min(length(valley.point - below - 0.9F * span), length(valley.point - below + 0.9F * span));
    if (distance < nearest) std::tie(best, nearest) = std::pair(valley.point, distance);
  }
  return best;
}

}  // namespace

std::vector<Point> FingerWebs::in_order() const {
  if (!thumb) return {left, middle, right};
  if (length(*thumb - left) < length(*thumb - right)) return {*thumb, left, middle, right};
  return {*thumb, right, middle, left};
}

Wrist FingerWebs::wrist() const {
  constexpr float kSpansToWrist = 2.4F;
  const float span = length(right - left);
  const Point up = unit(fingers - right_of(right - left) / span);
  return {(left + right) / 2 - up * (kSpansToWrist * span), up, span};
}

Square FingerWebs::square(float side) const {
  constexpr float kTopBelowWebs = 0.25F;
  const float span = length(right - left);
  const Point up = -right_of(right - left) / span;
  return {(left + right) / 2 - up * (span * (kTopBelowWebs + side / 2)), up, span * side};
}

std::optional<FingerWebs> find_finger_webs(const Silhouette& silhouette, const Wrist& wrist) {
  // Only a thumb opens wider than this.
  constexpr float kWidestBetweenFingers = radians(90);
  constexpr float kLeastSpan = 0.6F;  // Radii of the largest circle in the shape.
  constexpr float kMostMisfit = 13;
  constexpr float kHiddenThumbMisfit = 2;
  const DistanceProfile profile(silhouette.outline, wrist);
  const std::vector<Valley> valleys = find_valleys(profile, wrist.radius);
  if (valleys.size() > kMostValleys) return std::nullopt;
  std::vector<Valley> narrow = valleys;
  std::erase_if(narrow, [&](const Valley& valley) { return valley.opening > kWidestBetweenFingers; });
  const auto tip_between = [&](std::size_t first, std::size_t second) {
    const auto start = profile.distances.begin();
    return profile
        .border[std::max_element(start + narrow[first].index, start + narrow[second].index) - start];
  };
  std::optional<FingerWebs> best;
  for (std::size_t left = 2; left < narrow.size(); ++left) {
    for (std::size_t middle = 1; middle < left; ++middle) {
      for (std::size_t right = 0; right < middle; ++right) {
        FingerWebs webs{narrow[left].point, narrow[middle].point, narrow[right].point};
        if (length(webs.right - webs.left) < kLeastSpan * silhouette.radius) continue;
        const std::array tips = {tip_between(right, middle), tip_between(middle, left)};
        webs.fingers = unit(tips[0] + tips[1] - webs.left - webs.right);
        webs.thumb = thumb_web(webs, valleys);
        const auto spare_valleys = static_cast<float>(valleys.size() - webs.in_order().size());
        webs.misfit =
            misfit_of(webs, tips, silhouette) + (webs.thumb ? 0 : kHiddenThumbMisfit) + spare_valleys / 2;
        if (webs.misfit < (best ? best->misfit : kMostMisfit)) best = webs;
      }
    }
  }
  return best;
}

}  // namespace thenar::papers
