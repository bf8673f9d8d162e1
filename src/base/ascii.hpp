#pragma once

namespace thenar {

/// Unlike `std::tolower`, the same in every locale, and it leaves the bytes of UTF-8 alone.
constexpr char lower_ascii(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

}  // namespace thenar
