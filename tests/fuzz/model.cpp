#include "papers/model_content.hpp"
#include "thenar/synth.hpp"

// The input is a model's content in the clear, since no mutation would get past the sealing.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  using namespace thenar;
  auto content = papers::deserialise({reinterpret_cast<const char*>(data), size});
  if (!content) return 0;
  static const Image picture = synthesize({.view = SyntheticView::thermal});
  std::vector<Capture> captures;
  // Crops, since finding the hand would take most of the time and owes nothing to the input.
  for (auto& [trait, framing] : content->inputs)
    captures.push_back({trait, picture, framing = Framing::crop});
  const Model model(std::move(*content));
  static_cast<void>(model.verify(model.ids().back(), captures));
  return 0;
} catch (const thenar::Error&) {
  return 0;
}
