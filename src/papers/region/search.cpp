#include "papers/region/search.hpp"

#include <array>
#include <opencv2/imgproc.hpp>
#include <utility>

#include "papers/region/segmentation.hpp"

namespace thenar::papers {
namespace {

// Pictures in which the hand may be the bright part: two of a grey picture, three of a coloured one.
std::vector<cv::Mat> cues_of(const cv::Mat& overview) {
  cv::Mat median;
  cv::medianBlur(overview, median, 3);
  if (median.depth() != CV_8U) cv::normalize(median, median, 0, 255, cv::NORM_MINMAX, CV_8U);
  if (median.channels() == 1) return {median, ~median};
  std::array<cv::Mat, 3> rgb;
  cv::split(median, rgb.data());
  if (cv::norm(rgb[0], rgb[2], cv::NORM_INF) == 0) return {rgb[0], ~rgb[0]};  // Grey, saved as colour.
  // Skin of every tone is redder than cloth or paper; the shade between fingers is red too, but dim.
  // Failing that, skin is brightest in red and darkest in blue.
  return {(rgb[0] - rgb[1]).mul(rgb[0], 1.0 / 128), rgb[0], ~rgb[2]};
}

// Light and heat spill into the gaps between fingers, so that they fall only part of the way to the
// background.
cv::Mat with_deeper_gaps(const cv::Mat& levels, double gain) {
  constexpr int kWidestGap = 11;  // Pixels.
  cv::Mat gaps;
  cv::morphologyEx(levels, gaps, cv::MORPH_BLACKHAT, cv::Mat::ones(kWidestGap, kWidestGap, CV_8U));
  return levels - gain * gaps;
}

// The sharpest edges, as lines that part whatever they cross.
cv::Mat strong_edges(const cv::Mat& levels, double strength) {
  cv::Mat edges;
  cv::Canny(levels, edges, strength / 2, strength, 3, true);
  cv::dilate(edges, edges, cv::Mat::ones(2, 2, CV_8U));
  return edges;
}

// Spread fingers leave more of their hull empty than a fist does, even with its forearm.
bool is_fist(const Silhouette& silhouette) {
  constexpr double kLeastSolidity = 0.88;
  std::vector<Point> hull;
  cv::convexHull(silhouette.outline.points(), hull);
  return cv::contourArea(silhouette.outline.points()) > kLeastSolidity * cv::contourArea(hull);
}

class Search {
 public:
  /// Whether the webs found so far are good enough to stop.
  bool done() const {
    constexpr float kConvincingMisfit = 4;
    return best_ && best_->webs.misfit < kConvincingMisfit;
  }

  /// Tries the valleys of the histogram, and then the shares that a hand may fill.
  void attempt_all(const cv::Mat& levels, const cv::Mat& edges = {}) {
    if (done()) return;
    for (const int threshold : mode_thresholds(levels)) attempt(levels, threshold, edges);
    for (const int threshold : share_thresholds(levels)) attempt(levels, threshold, edges);
  }

  std::optional<Silhouette> attempt(const cv::Mat& levels, int threshold, const cv::Mat& edges = {}) {
    if (done()) return std::nullopt;
    cv::Mat binary = repaired(levels > threshold);
    if (!edges.empty()) binary.setTo(0, edges);
    auto silhouette = find_silhouette(binary);
    // The largest of many fragments is no hand, though it may look like a small one.
    if (!silhouette || 3 * cv::countNonZero(silhouette->mask) < cv::countNonZero(binary)) return std::nullopt;
    for (const Wrist& guess : likely_wrists(*silhouette)) {
      const auto rough = done() ? std::nullopt : find_finger_webs(*silhouette, guess);
      if (!rough) continue;
      // Which point of a web is nearest depends on the wrist, so every capture must take the same one.
      const Wrist wrist = rough->wrist();
      const auto webs = find_finger_webs(*silhouette, wrist);
      if (webs && (!best_ || webs->misfit < best_->webs.misfit))
        best_ = {levels, threshold, *silhouette, wrist, *webs};
      if (webs) break;
    }
    return silhouette;
  }

  const std::optional<Finding>& best() const { return best_; }

 private:
  std::optional<Finding> best_;
};

}  // namespace

std::optional<Finding> search_for_webs(const cv::Mat& overview) {
  const std::vector<cv::Mat> cues = cues_of(overview);
  Search search;
  // What follows would cost a fist fifty times its own work. In colour, a solid shape may be mere shadow.
  bool may_be_fist = cues.size() == 2;
  for (const cv::Mat& cue : cues) {
    for (const int threshold : mode_thresholds(cue)) {
      const auto silhouette = search.attempt(cue, threshold);
      if (search.done()) return search.best();
      if (std::exchange(may_be_fist, false) && silhouette && is_fist(*silhouette)) return std::nullopt;
    }
  }
  // A plain threshold follows the skin most closely, so webs that it gives need not fit as well.
  constexpr float kFairMisfit = 6;
  if (search.best() && search.best()->webs.misfit < kFairMisfit) return search.best();

  for (const double strength : {160, 80, 40}) {
    const cv::Mat edges = strong_edges(cues.back(), strength);
    for (const cv::Mat& cue : cues) search.attempt_all(cue, edges);
  }
  for (const double gain : {1.5, 4.0, 0.0}) {
    for (const cv::Mat& cue : cues) search.attempt_all(with_deeper_gaps(cue, gain));
  }
  return search.best();
}

cv::Mat brightness_of(const cv::Mat& overview) { return cues_of(overview).end()[-2]; }

std::optional<Silhouette> plain_silhouette(const cv::Mat& bright) {
  const std::vector<int> thresholds = mode_thresholds(bright);
  return thresholds.empty() ? std::nullopt : find_silhouette(repaired(bright > thresholds.front()));
}

}  // namespace thenar::papers
