#include "hand/fist.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace thenar {
namespace {

// In widths of the fist. A larger body takes in the shaded sides, which look alike on everyone.
constexpr float kBodySide = 0.88F;
constexpr float kBodyCentreBehindKnuckles = 0.52F;

// Veins, tendons and the shading of the sides all run from wrist to knuckles. Returns that axis, either way
// up.
Point axis_of_flow(const Silhouette& silhouette, const cv::Mat& grey) {
  constexpr float kPixelsPerRadius = 24;  // Coarse enough to lose hair.
  constexpr float kFullSlope = 40;        // Sobel response above which every slope counts about the same.
  const cv::Rect bounds = cv::boundingRect(silhouette.outline.points()) & cv::Rect({}, grey.size());
  const cv::Size size = cv::Size2f(bounds.size()) * (kPixelsPerRadius / silhouette.radius);
  cv::Mat levels;
  cv::Mat inside;
  cv::resize(grey(bounds), levels, size, 0, 0, cv::INTER_AREA);
  cv::resize(silhouette.mask(bounds), inside, size, 0, 0, cv::INTER_NEAREST);
  cv::erode(inside, inside, cv::Mat(), {-1, -1}, 2, cv::BORDER_CONSTANT, 0);
  cv::Mat_<short> dx;
  cv::Mat_<short> dy;
  cv::spatialGradient(levels, dx, dy);

  // Angles are doubled, so that the two flanks of a line add up.
  Point sum;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      if (inside.at<uchar>(y, x) == 0) continue;
      const Point slope(dx(y, x), dy(y, x));
      sum += Point(squared(slope.x) - squared(slope.y), 2 * slope.x * slope.y) /
             (slope.dot(slope) + squared(kFullSlope));
    }
  }
  return turned({0, 1}, std::atan2(sum.y, sum.x) / 2);
}

// How strongly the end that faces `up` looks like knuckles: dented by the valleys between them, and inside
// the frame. A wrist ends at the frame, in a sleeve or in a straight cut. Real knuckles give about 0.02.
float knuckle_evidence(const Silhouette& silhouette, Point up) {
  // In radii. Shallower dents are the steps of pixels, and deeper ones count no more than a valley.
  constexpr float kLeastDent = 0.004F;
  constexpr float kFullDent = 0.03F;
  constexpr float kFrameEvidence = -0.01F;
  const Outline& outline = silhouette.outline;
  const int reach = std::max(2, cvRound(0.25F * silhouette.radius));
  const auto smooth = [&](int i) {
    return (outline[i - 2] + outline[i - 1] + outline[i] + outline[i + 1] + outline[i + 2]) / 5;
  };
  float evidence = 0;
  for (int i = 0; i < outline.size(); ++i) {
    const Point outward = right_of(unit(outline[i + 2 * reach] - outline[i - 2 * reach]));
    if (outward.dot(up) < std::cos(radians(50))) continue;
    const float dent =
        ((smooth(i - reach) + smooth(i + reach)) / 2 - smooth(i)).dot(outward) / silhouette.radius;
    evidence +=
        silhouette.on_frame(outline[i]) ? kFrameEvidence : std::clamp(dent - kLeastDent, 0.0F, kFullDent);
  }
  return evidence / silhouette.radius;
}

// The mean of y and the angle of its least-squares slope against x.
struct Trend {
  explicit Trend(const std::vector<Point>& points) {
    const cv::Scalar centre = cv::mean(points);
    double covariance = 0;
    double variance = 0;
    for (const Point point : points) {
      covariance += (point.x - centre[0]) * (point.y - centre[1]);
      variance += (point.x - centre[0]) * (point.x - centre[0]);
    }
    mean = static_cast<float>(centre[1]);
    angle = static_cast<float>(std::atan2(covariance, variance));
  }

  float mean;
  float angle;
};

// `square` spans the fist from side to side and ends at the knuckles. Returns a better estimate of it.
std::optional<Square> refine(const Silhouette& silhouette, const Square& square, Point flow) {
  constexpr int kRays = 24;
  const Point right = right_of(square.up);
  std::vector<Point> reaches;
  for (int ray = 0; ray <= kRays; ++ray) {
    const float across = std::lerp(-0.38F, 0.38F, static_cast<float>(ray) / kRays);
    const float run = silhouette.run_to_edge(square.at(across, 0), square.up);
    if (run > 0) reaches.emplace_back(across * square.side, run);
  }
  if (reaches.size() < kRays / 2) return std::nullopt;
  const Trend knuckles(reaches);
  const Point front = square.centre + square.up * knuckles.mean;

  // Only the half near the knuckles is measured: further back a thumb may stand out.
  std::vector<Point> middles;
  float widths = 0;
  for (int ray = 0; ray <= kRays; ray += 2) {
    const float back = square.side * std::lerp(0.15F, 0.5F, static_cast<float>(ray) / kRays);
    const float to_right = silhouette.run_to_edge(front - square.up * back, right);
    const float to_left = silhouette.run_to_edge(front - square.up * back, -right);
    if (to_right == 0) continue;
    middles.emplace_back(back, (to_right - to_left) / 2);
    widths += to_left + to_right;
  }
  if (middles.size() < kRays / 4) return std::nullopt;
  const Trend middle(middles);
  const float width = widths / static_cast<float>(middles.size());

  // The knuckles, the sides and the flow each sway with the wrist; this mix aligned two sessions best.
  const Point up = turned(
      square.up, -0.55F * knuckles.angle - 0.25F * middle.angle + 0.2F * angle_between(square.up, flow));
  return Square{front + right * middle.mean - square.up * (width / 2), up, width};
}

float solidity(const Silhouette& silhouette) {
  std::vector<Point> hull;
  cv::convexHull(silhouette.outline.points(), hull);
  return static_cast<float>(cv::contourArea(silhouette.outline.points()) / cv::contourArea(hull));
}

}  // namespace

std::optional<HandPose> fit_fist(const Silhouette& silhouette, const cv::Mat& grey) {
  // Spread fingers leave more of their hull empty than a fist with its thumb out and a forearm.
  constexpr float kLeastSolidity = 0.8F;
  if (solidity(silhouette) < kLeastSolidity) return std::nullopt;

  const Point axis = axis_of_flow(silhouette, grey);
  const float ahead = knuckle_evidence(silhouette, axis);
  const float behind = knuckle_evidence(silhouette, -axis);
  // Without knuckles there is no fist, and with two ends alike there is no telling which way it points.
  constexpr float kLeastKnuckles = 0.0005F;
  constexpr float kLeastLead = 0.002F;
  if (std::max(ahead, behind) < kLeastKnuckles || std::abs(ahead - behind) < kLeastLead) return std::nullopt;
  const Point flow = ahead > behind ? axis : -axis;

  std::optional<Square> fist = Square{silhouette.centre, flow, 2 * silhouette.radius};
  for (int round = 0; fist && round < 4; ++round) fist = refine(silhouette, *fist, flow);
  if (!fist) return std::nullopt;

  const Square body{fist->at(0, kBodyCentreBehindKnuckles - 0.5F), fist->up, kBodySide * fist->side};
  // The body's corners reach past a narrow wrist, so only its middle has to lie on the hand.
  const float misfit = deviation(std::log(fist->side / silhouette.radius), std::log(2.1F), 0.12F) +
                       misfit_of_body(silhouette, {body.centre, body.up, 0.7F * body.side});
  return misfit < kMostMisfit ? std::optional(HandPose{body, misfit}) : std::nullopt;
}

}  // namespace thenar
