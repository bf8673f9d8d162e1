#pragma once

#include "image/trace.hpp"
#include "papers/region/finger_webs.hpp"
#include "thenar/method.hpp"

namespace thenar::papers {

/// Where a capture's region lies, in pixels of the full-size picture.
struct Site {
  RegionSource source = RegionSource::crop;
  Square square;            ///< Not used for a crop.
  std::vector<Point> webs;  ///< As `FingerWebs::in_order` gives them.
  bool fist = false;
};

/// The papers' steps from the picture to the square (2015 §2; 2004 §III), on the picture's overview.
Result<Site> place_region(const Capture& capture, const RegionParameters& parameters, Trace& trace);

/// Clockwise from the top left, with the fingers up.
std::array<Point, 4> corners_of(const Site& site, cv::Size picture);

}  // namespace thenar::papers
