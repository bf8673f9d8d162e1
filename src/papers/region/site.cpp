#include "papers/region/site.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "hand/locate.hpp"
#include "papers/region/fist.hpp"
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
  const auto name = [&](std::string_view stage) { return fmt::format("{}-{}", trait, stage); };
  trace.add(name("median"), [&] { return finding.levels; });
  trace.add(name("histogram"),
            [&] { return draw_curve(smooth_histogram(finding.levels), {finding.threshold}); });
  trace.add(name("threshold"), [&] { return cv::Mat(finding.levels > finding.threshold); });
  trace.add(name("border"), [&] {
    cv::Mat picture = for_display(finding.silhouette.foreground / 2);
    for (const Point point : finding.silhouette.outline.points())
      picture.at<cv::Vec3b>(point) = {255, 255, 0};
    cv::circle(picture, finding.wrist.middle, 4, {255, 0, 0}, cv::FILLED);
    return picture;
  });
  trace.add(name("distance-profile"), [&] {
    const DistanceProfile profile(finding.silhouette.outline, finding.wrist);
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
  const auto [pixels, reduction] = picture.overview();
  cv::Mat overlay = for_display(pixels);
  std::vector<cv::Point> corners;
  for (const Point corner : corners_of(site, picture.size())) corners.emplace_back(corner / reduction);
  cv::polylines(overlay, corners, true, {0, 220, 0}, 1, cv::LINE_AA);
  int number = 5 - static_cast<int>(site.webs.size());
  for (const Point web : site.webs) {
    cv::circle(overlay, web / reduction, 2, {255, 0, 0}, cv::FILLED);
    if (site.webs.size() == 4)
      cv::putText(overlay, std::to_string(number++), web / reduction + Point(4, 4), cv::FONT_HERSHEY_PLAIN, 1,
                  {0, 90, 255});
  }
  return overlay;
}

Site site_without_webs(const Level& overview, const LocatedHand& hand) {
  Site site{.source = RegionSource::default_engine, .square = hand.body, .fist = hand.grip == Grip::fist};
  if (!site.fist) return site;
  const cv::Mat grey = brightness_of(overview.pixels);
  if (const auto silhouette = plain_silhouette(grey))
    site.square = settle_on_fist(hand.body.scaled(1.0F / overview.reduction), *silhouette, grey)
                      .scaled(overview.reduction);
  return site;
}

Result<Site> place_on_hand(const Picture& picture, Trait trait, float side, Trace& trace) {
  if (const auto finding = search_for_webs(picture.overview().pixels)) {
    trace_finding(*finding, name_of(trait), trace);
    const int reduction = picture.overview().reduction;
    Site site{RegionSource::webs, finding->webs.square(side).scaled(reduction), finding->webs.in_order()};
    for (Point& web : site.webs) web = scaled(web, reduction);
    return site;
  }
  if (const auto hand = trait == Trait::vein ? locate_hand(picture, trait) : std::nullopt)
    return site_without_webs(picture.overview(), *hand);
  return Refusal{RefusalReason::no_hand,
                 "No finger webs were found: spread the fingers, against a plain background."};
}

}  // namespace

Result<Site> place_region(const Capture& capture, const RegionParameters& parameters, Trace& trace) {
  const Picture& picture = capture.image.picture();
  const std::string_view trait = name_of(capture.trait);
  trace.add(fmt::format("{}-picture", trait), [&] { return picture.overview().pixels; });
  if (capture.framing == Framing::crop) return Site{};
  auto site = place_on_hand(picture, capture.trait, static_cast<float>(parameters.side), trace);
  if (site) trace.add(fmt::format("{}-square", trait), [&] { return draw_site(picture, *site); });
  return site;
}

std::array<Point, 4> corners_of(const Site& site, cv::Size picture) {
  return site.source == RegionSource::crop ? thenar::corners_of(picture) : site.square.corners();
}

}  // namespace thenar::papers
