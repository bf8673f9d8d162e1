#include <cstdint>

#include "fuzz/contract.hpp"
#include "image/temperatures.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  thenar::test::hold_to_contract([&] { return thenar::picture_from_table(text); });
  return 0;
}
