#include "papers/region/site.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "hand/drawings.hpp"
#include "hand/judge.hpp"
#include "hand/locate.hpp"
#include "papers/region/fist.hpp"
#include "papers/region/gaps.hpp"
#include "papers/region/search.hpp"
#include "papers/region/segmentation.hpp"

namespace thenar::papers {
namespace {

cv::Mat draw_curve(std::span<const float> values, const std::vector<int>& marks) {
  cv::Mat chart(300, 400, CV_8UC3, cv::Scalar::all(255));
  const float top = 1.05F * std::max(std::ranges::max(values), 1.0F);
  std::vector<cv::Point> curve;
  curve.reserve(values.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    curve.emplace_back(i * chart.cols / values.size(), cvRound((chart.rows - 1) * (1 - values[i] / top)));
  cv::polylines(chart, curve, false, cv::Scalar::all(0), 1, cv::LINE_AA);
  for (const int mark : marks) cv::circle(chart, curve[mark], 5, {220, 0, 0}, 2, cv::LINE_AA);
  return chart;
}

void trace_finding(const Finding& finding, std::string_view trait, Trace& trace) {
  const Segment& segment = finding.segment;
  const auto name = [&](std::string_view stage) { return fmt::format("{}-{}", trait, stage); };
  trace.add(name("median"), [&] { return segment.levels; });
  trace.add(name("histogram"),
            [&] { return draw_curve(smooth_histogram(segment.levels), {segment.threshold}); });
  trace.add(name("threshold"), [&] { return cv::Mat(segment.levels > segment.threshold); });
  trace.add(name("border"), [&] {
    cv::Mat picture = for_display(segment.silhouette.foreground / 2);
    for (const Point point : segment.silhouette.outline.points())
      picture.at<cv::Vec3b>(point) = {255, 255, 0};
    cv::circle(picture, finding.wrist.middle, 4, {255, 0, 0}, cv::FILLED);
    return picture;
  });
  trace.add(name("distance-profile"), [&] {
    const DistanceProfile profile(segment.silhouette.outline, finding.wrist);
    std::vector<int> marks;
    for (const Point web : finding.webs.in_order()) {
      const auto nearest =
          std::ranges::min_element(profile.border, {}, [&](Point p) { return length(p - web); });
      marks.push_back(static_cast<int>(nearest - profile.border.begin()));
    }
    return draw_curve(profile.distances, marks);
  });
}

cv::Mat draw_site(const Picture& picture, const Site& site) {
  cv::Mat overlay = draw_square(picture, site.square);
  for (std::size_t i = 0; i < site.webs.size(); ++i) {
    const Point web = scaled(site.webs[i], 1.0F / picture.overview().reduction);
    cv::circle(overlay, web, 2, {255, 0, 0}, cv::FILLED);
    if (site.webs.size() == 4)
      cv::putText(overlay, std::to_string(i + 1), web + Point(4, 4), cv::FONT_HERSHEY_PLAIN, 1, {0, 90, 255});
  }
  return overlay;
}

// Shadow in a gap, or a ring, ends a silhouette's valley well short of the web.
bool agree(const FingerWebs& by_threshold, const FingerWebs& by_gaps) {
  constexpr float kMostSpansApart = 0.2F;
  return std::max(length(by_threshold.left - by_gaps.left), length(by_threshold.right - by_gaps.right)) <
         kMostSpansApart * length(by_gaps.right - by_gaps.left);
}

// The papers' own webs stand if they fit a hand well, or if the default engine's finder has none better.
Result<Site> place_on_hand(const Picture& picture, Trait trait, float side, Trace& trace) {
  constexpr float kConvincingMisfit = 4;
  const Level& overview = picture.overview();
  const auto site_of = [&](const FingerWebs& webs) {
    Site site{RegionSource::webs, webs.square(side).scaled(overview.reduction), webs.in_order()};
    for (Point& web : site.webs) web = scaled(web, overview.reduction);
    return site;
  };
  const auto [finding, by_brightness] = search_for_webs(overview.pixels);
  const bool convincing = finding && finding->webs.misfit < kConvincingMisfit;
  const auto hand = convincing ? std::nullopt : locate_hand(picture, trait);
  const Square body = hand ? hand->body.scaled(1.0F / overview.reduction) : Square();
  if (hand && hand->grip != Grip::fist) {
    const auto webs = follow_gaps(overview.pixels, body, fmt::format("{}-gaps", name_of(trait)), trace);
    if (webs && !(finding && agree(finding->webs, *webs))) return site_of(*webs);
  }
  if (finding) {
    trace_finding(*finding, name_of(trait), trace);
    return site_of(finding->webs);
  }
  if (!hand || trait == Trait::palm) {
    return Refusal{RefusalReason::no_hand,
                   "No finger webs were found: spread the fingers, against a plain background."};
  }
  Site site{.source = RegionSource::default_engine, .square = hand->body, .fist = hand->grip == Grip::fist};
  if (site.fist && by_brightness) {
    site.square =
        settle_on_fist(body, by_brightness->silhouette, by_brightness->levels).scaled(overview.reduction);
  }
  return site;
}

}  // namespace

Result<Site> place_region(const Capture& capture, const RegionParameters& parameters, Trace& trace) {
  const Picture& picture = capture.image.picture();
  const std::string_view trait = name_of(capture.trait);
  trace.add(fmt::format("{}-picture", trait), [&] { return picture.overview().pixels; });
  if (const auto refusal = judge_palette(capture)) return *refusal;
  if (capture.framing == Framing::crop) return Site{};
  auto site = place_on_hand(picture, capture.trait, static_cast<float>(parameters.side), trace);
  if (site) trace.add(fmt::format("{}-square", trait), [&] { return draw_site(picture, *site); });
  return site;
}

std::array<Point, 4> corners_of(const Site& site, cv::Size picture) {
  return site.source == RegionSource::crop ? thenar::corners_of(picture) : site.square.corners();
}

}  // namespace thenar::papers
