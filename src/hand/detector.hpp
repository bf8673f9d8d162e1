#pragma once

#include <vector>

#include "hand/view.hpp"

namespace thenar {

/// Rough places where the body of a hand may be, likeliest first. The scene is looked at with its longer side
/// `pixels` long, and bodies from 11 to 58 of those pixels wide are seen. A `flipped` look is a second
/// opinion.
std::vector<Square> detect_bodies(const Scene& scene, int pixels, bool flipped);

}  // namespace thenar
