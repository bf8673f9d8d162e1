#include "plot/markup.hpp"

#include <locale>

namespace thenar::plot {
namespace {

// The bytes in the first character of `text`, or 0 if it is not UTF-8.
int first_character_size(std::string_view text) {
  const auto& utf8 = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
  const auto* begin = reinterpret_cast<const char8_t*>(text.data());
  std::mbstate_t state{};
  return utf8.length(state, begin, begin + text.size(), 1);
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const int size = first_character_size(text);
    const unsigned char first = text.front();
    if (size == 0 || first < ' ') {
      safe += "\uFFFD";
    } else if (std::string_view("&<>\"'").find(text.front()) != std::string_view::npos) {
      safe += "&#" + std::to_string(first) + ';';
    } else {
      safe += text.substr(0, size);
    }
    text.remove_prefix(size == 0 ? 1 : size);
  }
  return safe;
}

}  // namespace thenar::plot
