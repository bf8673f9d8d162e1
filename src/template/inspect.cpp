#include "thenar/inspect.hpp"

#include "hand/locate.hpp"
#include "image/trace.hpp"
#include "thenar/template.hpp"

namespace thenar {

Inspection inspect(const Capture& capture, const std::filesystem::path& folder) {
  Inspection inspection;
  if (const auto made = Template::from(capture); !made) inspection.refusal = made.refusal();
  if (const auto hand = locate_hand(capture.image.picture(), capture.trait)) {
    const auto at = [&](float right, float down) {
      return Corner{hand->body.at(right, down).x, hand->body.at(right, down).y};
    };
    inspection.region = {at(-0.5F, -0.5F), at(0.5F, -0.5F), at(0.5F, 0.5F), at(-0.5F, 0.5F)};
  }
  Trace trace(!folder.empty());
  trace.add("picture", [&] { return capture.image.picture().overview().pixels; });
  if (!folder.empty()) trace.write(folder, inspection.usable() ? "usable" : inspection.refusal->advice);
  return inspection;
}

}  // namespace thenar
