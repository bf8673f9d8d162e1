#pragma once

#include <array>
#include <string>
#include <vector>

#include "thenar/template.hpp"

namespace thenar::cli {

/// The files given after --palm, --vein and their -crop forms.
struct CaptureOption {
  const char* flag;
  const char* help;
  Trait trait;
  Framing framing;
  std::vector<std::string> files;
};

struct CaptureOptions {
  std::array<CaptureOption, 4> all = {{
      {"--palm", "Palm, in visible light", Trait::palm, Framing::hand},
      {"--vein", "Back of the hand, thermal or near-infrared", Trait::vein, Framing::hand},
      {"--palm-crop", "Palm region that is already cut", Trait::palm, Framing::crop},
      {"--vein-crop", "Vein region that is already cut", Trait::vein, Framing::crop},
  }};
};

struct ReadCapture {
  std::string file;
  Result<Template> made;
};

/// Every file given, option by option. Throws `Error` if there is none or one cannot be read.
std::vector<ReadCapture> read_captures(const CaptureOptions& options);

}  // namespace thenar::cli
