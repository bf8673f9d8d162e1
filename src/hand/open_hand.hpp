#pragma once

#include <optional>
#include <span>

#include "hand/finger_gaps.hpp"
#include "hand/pose.hpp"

namespace thenar {

/// Picks the three gaps that lie as those between four fingers do, and places the body behind their webs.
std::optional<HandPose> fit_open_hand(const Silhouette& silhouette, std::span<const FingerGap> gaps);

}  // namespace thenar
