#pragma once

#include "elastic/code.hpp"
#include "hand/region.hpp"
#include "thenar/template.hpp"

namespace thenar {

struct Template::Content {
  Trait trait = Trait::palm;
  Framing framing = Framing::hand;
  Region region;
  elastic::Code code;
};

}  // namespace thenar
