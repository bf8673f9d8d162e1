#include "papers/region/distance_profile.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace thenar::papers {
namespace {

// Element i is the slope between samples i and i + 1.
std::vector<float> wavelet_transform(std::span<const float> profile, float scale) {
  std::vector<float> slopes(profile.size() - 1);
  for (std::size_t i = 0; i < slopes.size(); ++i) slopes[i] = profile[i + 1] - profile[i];
  cv::GaussianBlur(slopes, slopes, {0, 1}, scale, 0, cv::BORDER_CONSTANT);
  return slopes;
}

std::optional<Wrist> wrist_at_margin(const Silhouette& silhouette) {
  // Radii from the middle of the palm. Further along the arm, the thumb's web would be no minimum.
  constexpr float kWristBelowCentre = 1.25F;
  const Outline& outline = silhouette.outline;
  int longest = 0;
  Point middle;
  // Twice round, since a run may span the outline's start.
  for (int i = 0, run = 0; i < 2 * outline.size(); ++i) {
    run = silhouette.on_frame(outline[i]) ? run + 1 : 0;
    if (run > longest) std::tie(longest, middle) = std::pair(run, (outline[i] + outline[i - run + 1]) / 2);
  }
  if (longest == 0) return std::nullopt;
  const Point up = unit(silhouette.centre - middle);
  return Wrist{silhouette.centre - up * (kWristBelowCentre * silhouette.radius), up, silhouette.radius};
}

}  // namespace

std::vector<Wrist> likely_wrists(const Silhouette& silhouette) {
  std::vector<Wrist> wrists;
  if (const auto wrist = wrist_at_margin(silhouette)) wrists.push_back(*wrist);
  // A whole hand covers about seven squares of its radius, and its wrist is two radii from its centroid.
  const cv::Moments moments = cv::moments(silhouette.outline.points());
  const Point centroid(cv::Point2d(moments.m10, moments.m01) / moments.m00);
  const auto radius = static_cast<float>(std::sqrt(moments.m00 / 7));
  for (int degrees = 0; degrees < 360; degrees += 60) {
    const Point up = turned({0, -1}, radians(degrees));
    wrists.push_back({centroid - up * (2 * radius), up, radius});
  }
  return wrists;
}

DistanceProfile::DistanceProfile(const Outline& outline, const Wrist& wrist) {
  const auto height = [&](Point point) { return (point - wrist.middle).dot(wrist.up); };
  const auto& points = outline.points();
  const int lowest = static_cast<int>(std::ranges::min_element(points, {}, height) - points.begin());
  for (int i = lowest; i < lowest + outline.size(); ++i) {
    if (height(outline[i]) < 0) continue;
    border.push_back(outline[i]);
    distances.push_back(length(outline[i] - wrist.middle));
  }
}

std::vector<int> wavelet_minima(std::span<const float> profile, float coarsest_scale) {
  if (profile.size() < 3) return {};
  std::vector<int> minima;
  const std::vector<float> coarse = wavelet_transform(profile, coarsest_scale);
  for (int i = 1; i < std::ssize(coarse); ++i) {
    if (coarse[i - 1] < 0 && coarse[i] >= 0) minima.push_back(i);
  }
  for (const float scale : {coarsest_scale / 2, coarsest_scale / 4}) {
    const std::vector<float> fine = wavelet_transform(profile, scale);
    for (int& i : minima) {
      while (i > 1 && fine[i - 1] > 0) --i;
      while (i + 1 < std::ssize(fine) && fine[i] < 0) ++i;
    }
  }
  return minima;
}

}  // namespace thenar::papers
