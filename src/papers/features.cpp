#include "papers/features.hpp"

#include <opencv2/imgproc.hpp>

#include "papers/thermal_stack/dominant_points.hpp"
#include "papers/wavelet_svm/fusion.hpp"
#include "papers/wavelet_svm/lines.hpp"

namespace thenar::papers {
namespace {

constexpr int kSmallVeinSide = 64;

// A thermal picture is smooth, and the region maximum relies on that: the grain of skin and sensor must go.
cv::Mat1f smooth_grey(const cv::Mat& vein) {
  constexpr double kGrain = 1.2;  // Pixels of the small region.
  constexpr double kLevelsPerDeviation = 32;
  cv::Mat small = levelled(resized(vein, kSmallVeinSide));
  cv::GaussianBlur(small, small, {}, kGrain);
  return resized(small * kLevelsPerDeviation + 128, kRegionSide);
}

// As in figure 9: a row of pictures for each resolution, a column for each feature.
cv::Mat draw_dominant_points(const cv::Mat1f& dominant) {
  using namespace thermal_stack;
  constexpr int kTile = 96;
  constexpr int kPitch = kTile + 4;
  cv::Mat sheet(kResolutions.size() * kPitch, kFeatures * kPitch, CV_8UC3, cv::Scalar::all(48));
  for (int i = 0; i < std::ssize(kResolutions) * kFeatures; ++i) {
    const Resolution& resolution = kResolutions[i / kFeatures];
    const cv::Mat cells =
        dominant.row(i % kFeatures).colRange(resolution.first, resolution.first + resolution.cells());
    const cv::Rect tile(i % kFeatures * kPitch, i / kFeatures * kPitch, kTile, kTile);
    cv::resize(for_display(cells.reshape(1, resolution.side)), sheet(tile), tile.size(), 0, 0,
               cv::INTER_NEAREST);
  }
  return sheet;
}

cv::Mat1f dominant_points_of(const cv::Mat& vein, const ThermalStackParameters& parameters, Trace& trace) {
  using namespace thermal_stack;
  const cv::Mat1f grey = smooth_grey(vein);
  cv::Mat1b levels = grey;
  const cv::Mat1b points =
      region_maxima(saturated(levels, parameters.saturated_share), parameters.maximum_window);
  cv::Mat1f dominant =
      dominant_points(measure_points(grey, points), parameters.moment_x, parameters.moment_y);
  trace.add("levelled", [&] { return levels; });
  trace.add("feature-points", [&] { return cv::Mat(cv::max(levels / 2, points)); });
  trace.add("dominant-points", [&] { return draw_dominant_points(dominant); });
  return dominant;
}

}  // namespace

Result<cv::Mat> cut_for_method(const Capture& capture, const Site& site, const MethodOptions& options) {
  return cut_region(capture, site, options.region.veins,
                    options.method == PaperMethod::thermal_stack ? options.thermal_stack.median_window : 1);
}

Result<FoundRegion> region_of(const Capture& capture, const MethodOptions& options) {
  Trace none;
  const auto site = place_region(capture, options.region, none);
  if (!site) return site.refusal();
  const auto region = cut_for_method(capture, *site, options);
  if (!region) return region.refusal();
  return FoundRegion{*region, site->source};
}

cv::Mat1b line_image(const Regions& regions, const FusionParameters& fusion, Trace& trace) {
  using namespace wavelet_svm;
  // Against the palm's. Veins are smooth, so at equal contrast Sobel's operators would hardly see them.
  constexpr double kVeinContrast = 2;
  const cv::Mat palm = regions.palm.empty() ? cv::Mat() : levelled(regions.palm);
  const cv::Mat vein = regions.vein.empty() ? cv::Mat() : levelled(resized(regions.vein, kSmallVeinSide));
  cv::Mat1f picture = vein.empty()   ? palm
                      : palm.empty() ? resized(vein, kRegionSide)
                                     : fuse(palm, vein * kVeinContrast, fusion, trace);
  cv::Mat1b strength;
  cv::normalize(line_strength(picture), strength, 255, 0, cv::NORM_INF, CV_8U);
  cv::Mat1b lines = strength > iterative_threshold(strength);
  trace.add(palm.empty() || vein.empty() ? "levelled" : "fused", [&] { return picture; });
  trace.add("sobel", [&] { return strength; });
  trace.add("lines", [&] { return lines; });
  return lines;
}

cv::Mat1f features_of(const Regions& regions, const MethodOptions& options, Trace& trace) {
  if (options.method == PaperMethod::thermal_stack)
    return dominant_points_of(regions.vein, options.thermal_stack, trace).reshape(1, 1);
  cv::Mat1f counts = wavelet_svm::block_counts(line_image(regions, options.wavelet_svm.fusion, trace),
                                               options.wavelet_svm.block);
  trace.add("block-counts", [&] { return counts; });
  return counts.reshape(1, 1);
}

}  // namespace thenar::papers
