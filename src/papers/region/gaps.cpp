#include "papers/region/gaps.hpp"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

namespace thenar::papers {
namespace {

// An upright view of the hand, from the middle joints of the fingers to below the thumb's web.
constexpr float kBodyPixels = 80;
const cv::Size kGapView(160, 144);
const Point kBodyMiddle(79.5F, 104);
const cv::Rect kBareSkin(55, 74, 50, 40);
const cv::Rect kAcrossFingers(45, 14, 70, 35);

// Where webs usually lie, in sides of the body from its middle, with the thumb on the left. These are the
// medians of what the papers' steps find in photographs of palms.
const std::array<Point, 3> kUsualWebs = {{{-0.27F, -0.62F}, {0.05F, -0.64F}, {0.35F, -0.5F}}};
const Point kUsualThumbWeb(-0.63F, 0.05F);

float quantile(const cv::Mat1f& values, double share) {
  cv::Mat1f copy = values.clone();
  float* nth = copy[0] + static_cast<int>(share * static_cast<double>(copy.total()));
  std::nth_element(copy[0], nth, copy[0] + copy.total());
  return *nth;
}

// Above the arch on which webs usually lie, a faint edge is still a gap; below it, a crease or a tendon.
cv::Mat1f leniency_by_place() {
  cv::Mat1f leniency(kGapView);
  for (int y = 0; y < leniency.rows; ++y) {
    for (int x = 0; x < leniency.cols; ++x) {
      const Point place = (Point(x, y) - kBodyMiddle) / kBodyPixels;
      const float below_arch = place.y + 0.62F - 0.8F * squared(place.x);
      leniency(y, x) = 1 / std::clamp(1 + 3 * below_arch, 0.6F, 2.5F);
    }
  }
  return leniency;
}

// From −1 on smooth skin to 1 on the side of a finger, whether the gap is lighter or darker.
cv::Mat1f edge_evidence(const cv::Mat& view) {
  // An edge stands out from the skin's own grain, and is not much fainter than those between the fingers.
  constexpr float kTimesGrain = 3;
  constexpr float kShareOfFingers = 0.4F;
  cv::Mat1f smooth;
  cv::Mat green;  // Blood darkens it most.
  cv::extractChannel(view, green, view.channels() / 2);
  green.convertTo(smooth, CV_32F);
  cv::GaussianBlur(smooth, smooth, {3, 5}, 0.5, 0.7);
  cv::Mat1f slope;
  cv::Mat1f downward;
  cv::Sobel(smooth, slope, CV_32F, 1, 0);
  cv::Sobel(smooth, downward, CV_32F, 0, 1);
  cv::magnitude(slope, downward, slope);
  const float least = std::max({kTimesGrain * quantile(slope(kBareSkin), 0.5),
                                kShareOfFingers * quantile(slope(kAcrossFingers), 0.9), 1.0F});
  static const cv::Mat1f leniency = leniency_by_place();
  return cv::min(cv::Mat(slope.mul(leniency, 1 / least) - 1), 1);
}

// For each pixel, the most evidence along any path that comes down to it. A path crosses a ring or a faint
// stretch if enough follows.
cv::Mat1f path_sums(const cv::Mat1f& evidence) {
  constexpr float kSidestepCost = 0.15F;
  cv::Mat1f sums = cv::Mat1f::zeros(evidence.size());
  for (int y = 1; y < sums.rows; ++y) {
    const float* above = sums[y - 1];
    const float* here = evidence[y];
    float* row = sums[y];
    for (int x = 1, last = sums.cols - 1; x < last; ++x) {
      const float aside = std::max(above[x - 1], above[x + 1]) - kSidestepCost;
      row[x] = std::max(std::max(above[x], aside) + here[x], 0.0F);
    }
  }
  // The two sides of a gap then end in one peak between them.
  cv::blur(sums, sums, {5, 1});
  return sums;
}

struct GapEnd {
  Point place;  // In sides of the body from its middle.
  float sum;
};

std::vector<GapEnd> gap_ends(const cv::Mat1f& sums, const cv::Mat1b& in_picture) {
  constexpr float kLeastSum = 10;  // Pixels of clear edge.
  constexpr float kEdgeReach = 2;  // Pixels by which the filters spread an edge into the skin.
  cv::Mat1f highest;
  cv::dilate(sums, highest, cv::Mat::ones(5, 9, CV_8U));
  std::vector<cv::Point> peaks;
  cv::findNonZero((sums >= cv::max(highest, kLeastSum)) & in_picture, peaks);
  std::vector<GapEnd> ends;
  ends.reserve(peaks.size());
  for (const cv::Point peak : peaks)
    ends.push_back({(Point(peak) - kBodyMiddle - Point(0, kEdgeReach)) / kBodyPixels, sums(peak)});
  return ends;
}

// The strongest few ends about a place, strongest first.
std::vector<GapEnd> ends_near(std::vector<GapEnd> ends, Point usual) {
  constexpr std::size_t kMostEnds = 8;
  std::erase_if(ends, [&](const GapEnd& end) {
    return std::abs(end.place.x - usual.x) > 0.2F || std::abs(end.place.y - usual.y) > 0.3F;
  });
  std::ranges::stable_sort(ends, std::greater(), &GapEnd::sum);
  ends.resize(std::min(ends.size(), kMostEnds));
  return ends;
}

// Squared deviations of three webs from their usual places: together, and each from the others.
float misfit_of_offsets(const std::array<Point, 3>& offsets) {
  const Point shift = (offsets[0] + offsets[1] + offsets[2]) / 3;
  float misfit = squared(shift.x / 0.05F) + squared(shift.y / 0.08F);
  for (const Point offset : offsets)
    misfit += squared((offset.x - shift.x) / 0.03F) + squared((offset.y - shift.y) / 0.045F);
  return misfit;
}

struct Reading {
  float merit = 0;
  std::array<Point, 3> webs;
  std::optional<Point> thumb;
};

Reading read_with_thumb_on_left(const std::vector<GapEnd>& ends) {
  constexpr float kMostMisfit = 35;
  constexpr float kSumPerMisfit = 2;
  const auto middles = ends_near(ends, kUsualWebs[1]);
  const auto lasts = ends_near(ends, kUsualWebs[2]);
  Reading best;
  for (const GapEnd& first : ends_near(ends, kUsualWebs[0])) {
    for (const GapEnd& middle : middles) {
      for (const GapEnd& last : lasts) {
        const float misfit = misfit_of_offsets(
            {first.place - kUsualWebs[0], middle.place - kUsualWebs[1], last.place - kUsualWebs[2]});
        const float merit = first.sum + middle.sum + last.sum - kSumPerMisfit * misfit;
        if (misfit < kMostMisfit && merit > best.merit)
          best = {merit, {first.place, middle.place, last.place}};
      }
    }
  }
  if (const auto thumbs = ends_near(ends, kUsualThumbWeb); !thumbs.empty()) best.thumb = thumbs.front().place;
  return best;
}

}  // namespace

std::optional<FingerWebs> follow_gaps(const cv::Mat& overview, const Square& body, std::string_view stage,
                                      Trace& trace) {
  const Placement grid = body.grid(kBodyPixels, kBodyMiddle);
  cv::Mat1f sums = path_sums(edge_evidence(sample(overview, grid, kGapView)));
  trace.add(stage, [&] { return sums; });
  std::vector<GapEnd> ends = gap_ends(sums, inside_of(overview.size(), grid, kGapView));
  const Reading as_seen = read_with_thumb_on_left(ends);
  for (GapEnd& end : ends) end.place.x *= -1;
  const Reading mirrored = read_with_thumb_on_left(ends);

  const bool mirror = mirrored.merit > as_seen.merit;
  const Reading& best = mirror ? mirrored : as_seen;
  if (best.merit == 0) return std::nullopt;
  const auto in_picture = [&](Point place) { return body.at(mirror ? -place.x : place.x, place.y); };
  FingerWebs webs{in_picture(best.webs[0]), in_picture(best.webs[1]), in_picture(best.webs[2]), body.up};
  if (mirror) std::swap(webs.left, webs.right);
  if (best.thumb) webs.thumb = in_picture(*best.thumb);
  return webs;
}

}  // namespace thenar::papers
