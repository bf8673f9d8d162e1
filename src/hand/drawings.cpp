#include "hand/drawings.hpp"

#include <opencv2/imgproc.hpp>

#include "image/trace.hpp"

namespace thenar {
namespace {

const cv::Scalar kMarkColour(0, 220, 90);

}  // namespace

cv::Mat draw_hands(const Picture& picture, std::span<const LocatedHand> hands) {
  const Level& overview = picture.overview();
  cv::Mat drawing = for_display(overview.pixels);
  const cv::Mat tinted = drawing * 0.6 + kMarkColour * 0.4;
  const Placement grid = Placement{{0, 0}, {1, 0}, {0, 1}}.scaled(overview.reduction);
  for (const LocatedHand& hand : hands) tinted.copyTo(drawing, hand.mask.where_over(0, grid, drawing.size()));
  return drawing;
}

cv::Mat draw_square(const Picture& picture, const Square& square) {
  cv::Mat drawing = for_display(picture.overview().pixels);
  const Square shown = square.scaled(1.0F / picture.overview().reduction);
  const auto exact = shown.corners();
  const std::vector<cv::Point> corners(exact.begin(), exact.end());
  cv::polylines(drawing, corners, true, kMarkColour, 1, cv::LINE_AA);
  cv::line(drawing, corners[0], corners[1], kMarkColour, 3, cv::LINE_AA);
  return drawing;
}

cv::Mat draw_region(const Region& region) {
  const cv::Mat levels = cv::Mat(region.pixels).reshape(1, Region::kSide);
  return for_display(levels).setTo(cv::Scalar(20, 50, 130), levels == Region::kUnknown);
}

}  // namespace thenar
