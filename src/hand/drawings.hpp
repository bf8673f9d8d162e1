#pragma once

#include <span>

#include "hand/locate.hpp"
#include "hand/region.hpp"

namespace thenar {

// The stages of finding a region, as RGB pictures for a person to look at.

/// The overview with each hand tinted.
cv::Mat draw_hands(const Picture& picture, std::span<const LocatedHand> hands);
/// The overview with a square on it, whose top side is drawn thicker.
cv::Mat draw_square(const Picture& picture, const Square& square);
/// With its unknown pixels in blue.
cv::Mat draw_region(const Region& region);

}  // namespace thenar
