#include <cstdint>

#include "fuzz/contract.hpp"
#include "thenar/image.hpp"

// Any file. BMP, PNM and the chunks of PNG are parsed by Thenar itself.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  thenar::test::hold_to_contract(
      [&] { return thenar::Image::decode(std::as_bytes(std::span(data, size))).picture(); });
  return 0;
}
