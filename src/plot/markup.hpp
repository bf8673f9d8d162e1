#pragma once

#include <string>
#include <string_view>

namespace thenar::plot {

/// Text that stays text in SVG or HTML, between tags or in a quoted attribute. Control characters and bytes
/// that are not UTF-8, either of which would make a viewer reject the file, become U+FFFD.
std::string escaped(std::string_view text);

}  // namespace thenar::plot
