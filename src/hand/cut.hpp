#pragma once

#include "hand/locate.hpp"
#include "hand/region.hpp"

namespace thenar {

inline const cv::Rect kRegionCore(Region::kMargin, Region::kMargin, Region::kCoreSide, Region::kCoreSide);

/// A region before it is reduced to 8 bits: `Region::kSide` pixels square.
struct Cutout {
  /// The share of the core's known pixels that are marked 255.
  float share_of_skin(const cv::Mat& marks) const;

  cv::Mat levels;    ///< CV_32F, in the capture's own grey levels.
  cv::Mat in_frame;  ///< 255 inside the picture.
  cv::Mat known;     ///< 255 where `levels` shows the hand.
};

/// Where on a hand the core of the region lies.
Square region_of(const LocatedHand& hand, Trait trait);

Cutout cut_from_hand(const Picture& picture, const Square& core, const HandMask& mask);

/// The whole of a crop becomes the core; the margin is unknown.
Cutout cut_from_crop(const Picture& picture);

Region to_region(const Cutout& cutout, bool mirrored);

}  // namespace thenar
