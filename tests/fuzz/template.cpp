#include <zlib.h>

#include <cmath>
#include <cstdlib>
#include <cstring>

#include "thenar/compare.hpp"

// The checksum is mended, so that a mutation reaches what lies behind it.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  std::vector<std::uint8_t> bytes(data, data + size);
  if (std::uint32_t checksum = 0; size > sizeof checksum && size % 2 == 0) {
    checksum = crc32(0, data, size - sizeof checksum);
    std::memcpy(&bytes[size - sizeof checksum], &checksum, sizeof checksum);
  }
  const auto opened = thenar::Template::from_bytes(std::as_bytes(std::span(bytes)));
  const double score = compare(opened, thenar::Template::from_bytes(opened.to_bytes())).score.value;
  if (!std::isfinite(score) || score < 0) std::abort();
  return 0;
} catch (const thenar::Error&) {
  return 0;
}
