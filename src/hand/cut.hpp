#pragma once

#include "hand/locate.hpp"
#include "hand/region.hpp"

namespace thenar {

inline const cv::Rect kRegionCore(Region::kMargin, Region::kMargin, Region::kCoreSide, Region::kCoreSide);

/// A region before it is reduced to 8 bits: `Region::kSide` pixels square.
struct Cutout {
  cv::Mat levels;  ///< CV_32F, in the capture's own grey levels.
  cv::Mat known;   ///< 255 where `levels` shows the hand.
};

Cutout cut_from_hand(const Picture& picture, const LocatedHand& hand);

/// The whole of a crop becomes the core; the margin is unknown.
Cutout cut_from_crop(const Picture& picture);

Region to_region(const Cutout& cutout);

}  // namespace thenar
