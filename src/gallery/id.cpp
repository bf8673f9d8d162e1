#include <fmt/core.h>

#include <boost/locale/utf.hpp>

#include "thenar/gallery.hpp"

namespace thenar {

void check_id(std::string_view id) {
  if (id.empty() || id.size() > kMaxIdBytes) {
    throw Error(ErrorCode::invalid_argument,
                fmt::format("an id must have from 1 to {} bytes; this one has {}", kMaxIdBytes, id.size()));
  }
  namespace utf = boost::locale::utf;
  for (const auto* at = id.begin(); at != id.end();) {
    const utf::code_point letter = utf::utf_traits<char>::decode(at, id.end());
    if (!utf::is_valid_codepoint(letter))
      throw Error(ErrorCode::invalid_argument, "an id must be UTF-8 text");
    if (letter < 0x20 || (letter >= 0x7F && letter < 0xA0)) {
      throw Error(ErrorCode::invalid_argument,
                  fmt::format("an id must have no control character; this one has U+{:04X}", letter));
    }
  }
}

}  // namespace thenar
