#include "image/flir.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "fuzz/contract.hpp"
#include "image/byte_view.hpp"

// The input is a run of APP1 segments. They are cut at their markers, so that a mutation need not mend a
// length.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr std::size_t kMarkerAndLength = 4;
  std::vector<std::span<const std::byte>> segments;
  for (auto rest = std::as_bytes(std::span(data, size)); rest.size() >= kMarkerAndLength;) {
    rest = rest.subspan(kMarkerAndLength);
    segments.push_back(rest.first(std::min(thenar::as_text(rest).find("\xFF\xE1"), rest.size())));
    rest = rest.subspan(segments.back().size());
  }
  thenar::test::hold_to_contract([&] { return thenar::picture_from_flir(segments); });
  return 0;
}
