#pragma once

#include "papers/region/site.hpp"

namespace thenar::papers {

inline constexpr int kRegionSide = 256;

/// The region as CV_32F, `kRegionSide` square, with lines and veins bright and the back of the hand mirrored
/// to lie over its palm. The picture is first median-filtered, unless `median_window` is 1.
/// Refuses one that is too small, mostly outside the picture, or blank.
Result<cv::Mat> cut_region(const Capture& capture, const Site& site, VeinContrast veins, int median_window);

/// A square region of any size less its shading, with mean 0 and standard deviation 1. The papers' scanner
/// and camera gave even 8-bit levels; photographs and temperatures need this to be comparable.
cv::Mat levelled(const cv::Mat& region);

/// A square picture at another size: averaged if that is smaller, bicubic if larger.
cv::Mat resized(const cv::Mat& square, int side);

}  // namespace thenar::papers
