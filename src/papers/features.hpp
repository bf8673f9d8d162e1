#pragma once

#include "papers/region/cut.hpp"

namespace thenar::papers {

/// The regions of one presentation, as `cut_region` gives them. One may be empty.
struct Regions {
  cv::Mat& of(Trait trait) { return trait == Trait::palm ? palm : vein; }

  cv::Mat palm;
  cv::Mat vein;
};

/// The region as the method of `options` cuts it: the 2004 paper alone takes features from the filtered
/// picture.
Result<cv::Mat> cut_for_method(const Capture& capture, const Site& site, const MethodOptions& options);

struct FoundRegion {
  cv::Mat pixels;
  RegionSource source;
};

Result<FoundRegion> region_of(const Capture& capture, const MethodOptions& options);

/// The 2015 paper's line-like image, of one region or of both fused.
cv::Mat1b line_image(const Regions& regions, const FusionParameters& fusion, Trace& trace);

/// One row: the 2015 paper's block counts, or the 2004 paper's dominant points.
cv::Mat1f features_of(const Regions& regions, const MethodOptions& options, Trace& trace);

}  // namespace thenar::papers
