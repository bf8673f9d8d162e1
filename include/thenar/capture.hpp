#pragma once

#include <string_view>

#include "thenar/export.hpp"
#include "thenar/image.hpp"

namespace thenar {

enum class Trait {
  palm,  ///< The print of the palm, in visible light.
  vein,  ///< The veins on the back of the hand, thermal or near-infrared.
};

THENAR_API std::string_view name_of(Trait trait);

enum class Framing {
  hand,  ///< The picture shows a hand, which Thenar finds.
  crop,  ///< The picture is a region that the caller has cut, the same way in every capture.
};

/// One image of one trait.
struct Capture {
  Trait trait;
  Image image;
  Framing framing = Framing::hand;
  bool mirrored = false;  ///< The camera flips its pictures, so that a left hand looks like a right one.
};

}  // namespace thenar
