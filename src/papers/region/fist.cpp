#include "papers/region/fist.hpp"

#include <opencv2/imgproc.hpp>

namespace thenar::papers {
namespace {

// The body, in widths of the fist.
constexpr float kBodySide = 0.88F;
constexpr float kBodyBehindKnuckles = 0.52F;
constexpr int kRays = 24;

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

// The least-squares line through some points.
struct Line {
  explicit Line(const std::vector<Point>& points) {
    cv::Vec4f line;
    cv::fitLine(points, line, cv::DIST_L2, 0, 0.01, 0.01);
    angle = std::atan(line[1] / line[0]);
    mean_y = line[3];
  }

  float angle;
  float mean_y;
};

// `fist` spans the hand from side to side and ends at the knuckles. Gives a better estimate of that.
std::optional<Square> refined(const Square& fist, Point flow, const Silhouette& silhouette) {
  std::vector<Point> reaches;
  for (int ray = 0; ray <= kRays; ++ray) {
    const float across = std::lerp(-0.38F, 0.38F, static_cast<float>(ray) / kRays);
    const float run = silhouette.run_to_edge(fist.at(across, 0), fist.up);
    if (run > 0) reaches.emplace_back(across * fist.side, run);
  }
  if (reaches.size() < kRays / 2) return std::nullopt;
  const Line knuckles(reaches);
  const Point front = fist.centre + fist.up * knuckles.mean_y;

  // Only the half near the knuckles is measured: further back a thumb may stand out.
  const Point right = right_of(fist.up);
  std::vector<Point> middles;
  float widths = 0;
  for (int ray = 0; ray <= kRays; ++ray) {
    const float back = fist.side * std::lerp(0.15F, 0.5F, static_cast<float>(ray) / kRays);
    const float to_right = silhouette.run_to_edge(front - fist.up * back, right);
    const float to_left = silhouette.run_to_edge(front - fist.up * back, -right);
    if (to_right == 0) continue;
    middles.emplace_back(back, (to_right - to_left) / 2);
    widths += to_left + to_right;
  }
  if (middles.size() < kRays / 2) return std::nullopt;
  const Line middle(middles);
  const float width = widths / static_cast<float>(middles.size());
  // The knuckles, the sides and the flow each sway with the wrist, so each has a part.
  const Point up =
      turned(fist.up, -0.55F * knuckles.angle - 0.25F * middle.angle + 0.2F * angle_between(fist.up, flow));
  return Square{front + right * middle.mean_y - fist.up * (width / 2), up, width};
}

}  // namespace

Square settle_on_fist(const Square& body, const Silhouette& silhouette, const cv::Mat& grey) {
  constexpr int kRounds = 4;
  const Point axis = axis_of_flow(silhouette, grey);
  const Point flow = axis.dot(body.up) > 0 ? axis : -axis;
  std::optional<Square> fist = Square{body.centre, body.up, body.side / kBodySide};
  for (int round = 0; fist && round < kRounds; ++round) fist = refined(*fist, flow, silhouette);
  if (!fist) return body;
  const Square settled{fist->at(0, kBodyBehindKnuckles - 0.5F), fist->up, kBodySide * fist->side};
  const bool agrees = length(settled.centre - body.centre) < 0.3F * body.side &&
                      std::abs(std::log(settled.side / body.side)) < 0.3F &&
                      std::abs(angle_between(body.up, settled.up)) < radians(25);
  return agrees ? settled : body;
}

}  // namespace thenar::papers
