#include "papers/region/search.hpp"

#include <opencv2/imgproc.hpp>

#include "hand/view.hpp"
#include "papers/region/segmentation.hpp"

namespace thenar::papers {
namespace {

std::optional<Segment> segment_of(const cv::Mat& bright) {
  cv::Mat levels;
  cv::medianBlur(bright, levels, 3);
  if (levels.depth() != CV_8U) cv::normalize(levels, levels, 0, 255, cv::NORM_MINMAX, CV_8U);
  const auto threshold = mode_threshold(levels);
  auto silhouette = threshold ? find_silhouette(repaired(levels > *threshold)) : std::nullopt;
  if (!silhouette) return std::nullopt;
  return Segment{levels, *threshold, std::move(*silhouette)};
}

// Spread fingers leave more of their hull empty than a fist does, even with its forearm.
bool is_closed(const Silhouette& silhouette) {
  constexpr double kLeastSolidity = 0.88;
  std::vector<Point> hull;
  cv::convexHull(silhouette.outline.points(), hull);
  return cv::contourArea(silhouette.outline.points()) > kLeastSolidity * cv::contourArea(hull);
}

std::optional<Finding> finding_in(const std::optional<Segment>& segment) {
  if (!segment || is_closed(segment->silhouette)) return std::nullopt;
  const Silhouette& silhouette = segment->silhouette;
  // The largest of many fragments is no hand, though it may look like a small one.
  if (3 * cv::countNonZero(silhouette.mask) < cv::countNonZero(silhouette.foreground)) return std::nullopt;
  for (const Wrist& guess : likely_wrists(silhouette)) {
    const auto rough = find_finger_webs(silhouette, guess);
    if (!rough) continue;
    // Which point of a web is nearest depends on the wrist, so every capture must take the same one.
    const Wrist wrist = rough->wrist();
    if (const auto webs = find_finger_webs(silhouette, wrist)) return Finding{*segment, wrist, *webs};
  }
  return std::nullopt;
}

}  // namespace

Search search_for_webs(const cv::Mat& overview) {
  std::vector<cv::Mat> channels;
  cv::split(overview, channels);
  const cv::Mat& red = channels.front();
  const bool on_light = is_on_light(red);
  Search search;
  if (channels.size() == 3 && cv::norm(red, channels.back(), cv::NORM_INF) > 0) {
    // Skin of every tone is redder than cloth or paper; the shade between fingers is red too, but dim.
    search.finding = finding_in(segment_of((red - channels[1]).mul(red, 1.0 / 128)));
    // On a light background that shade would pass for skin.
    if (search.finding || on_light) return search;
  }
  search.by_brightness = segment_of(on_light ? ~red : red);
  search.finding = finding_in(search.by_brightness);
  return search;
}

}  // namespace thenar::papers
