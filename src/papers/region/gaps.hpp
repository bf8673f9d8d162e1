#pragma once

#include "image/trace.hpp"
#include "papers/region/finger_webs.hpp"

namespace thenar::papers {

/// Not in the papers: for a hand that no threshold parts from its background, or whose gaps lie in shadow.
/// Follows the sides of the fingers down to where they end, above the `body` that the default engine found.
/// That and the webs are in pixels of the `overview`. Nothing unless three ends lie as a hand's webs do.
std::optional<FingerWebs> follow_gaps(const cv::Mat& overview, const Square& body, std::string_view stage,
                                      Trace& trace);

}  // namespace thenar::papers
