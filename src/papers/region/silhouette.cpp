#include "papers/region/silhouette.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace thenar::papers {
namespace {

// Pixels. Below this the fingers are too thin to tell apart.
constexpr float kLeastRadius = 7;
// A hand that fills more of the frame than this leaves no outline to measure.
constexpr double kMostFrameShare = 0.9;

// A background lines most of the frame; a hand crosses it with a wrist and a few fingers.
bool surrounds_the_picture(const cv::Mat& mask) {
  const int on_frame = cv::countNonZero(mask.row(0)) + cv::countNonZero(mask.row(mask.rows - 1)) +
                       cv::countNonZero(mask.col(0)) + cv::countNonZero(mask.col(mask.cols - 1));
  return on_frame > mask.rows + mask.cols;
}

// Found at half size, since the circle only sets the scale of later steps.
void inscribe_circle(Silhouette& silhouette, cv::Rect bounds) {
  cv::Mat half;
  cv::resize(silhouette.mask(bounds), half, {}, 0.5, 0.5, cv::INTER_NEAREST);
  cv::copyMakeBorder(half, half, 1, 1, 1, 1, cv::BORDER_CONSTANT, 0);
  cv::Mat depth;
  cv::distanceTransform(half, depth, cv::DIST_L2, 3);
  double deepest = 0;
  cv::Point where;
  cv::minMaxLoc(depth, nullptr, &deepest, nullptr, &where);
  silhouette.centre = bounds.tl() + (where - cv::Point(1, 1)) * 2;
  silhouette.radius = 2 * static_cast<float>(deepest);
}

}  // namespace

float Silhouette::run_to_edge(Point from, Point direction) const {
  float distance = 0;
  while (pixel_at(mask, from + direction * distance) != 0) ++distance;
  return distance;
}

bool Silhouette::on_frame(Point point) const {
  return !cv::Rect(1, 1, mask.cols - 2, mask.rows - 2).contains(point);
}

std::optional<Silhouette> find_silhouette(const cv::Mat& foreground) {
  std::vector<std::vector<cv::Point>> borders;
  cv::findContours(foreground, borders, cv::RETR_EXTERNAL, cv::CHAIN_APPROX_NONE);
  const auto area = [](const std::vector<cv::Point>& border) { return cv::contourArea(border); };
  const auto largest = std::ranges::max_element(borders, {}, area);
  if (largest == borders.end() ||
      area(*largest) > kMostFrameShare * static_cast<double>(foreground.total())) {
    return std::nullopt;
  }
  const cv::Rect bounds = cv::boundingRect(*largest);
  if (std::min(bounds.width, bounds.height) < 2 * kLeastRadius) return std::nullopt;

  Silhouette silhouette{foreground, cv::Mat::zeros(foreground.size(), CV_8U), Outline(*largest)};
  cv::fillPoly(silhouette.mask, std::vector{*largest}, 255);
  if (surrounds_the_picture(silhouette.mask)) return std::nullopt;
  inscribe_circle(silhouette, bounds);
  if (silhouette.radius < kLeastRadius) return std::nullopt;
  return silhouette;
}

}  // namespace thenar::papers
