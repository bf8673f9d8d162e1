#include "hand/pose.hpp"

namespace thenar {

float misfit_of_body(const Silhouette& silhouette, const Square& body) {
  constexpr int kSamples = 7;
  constexpr int kBeyondFrame = 1;
  const auto place = [](int index) { return (static_cast<float>(index) + 0.5F) / kSamples - 0.5F; };
  float off_hand = 0;
  for (int row = 0; row < kSamples; ++row) {
    for (int column = 0; column < kSamples; ++column) {
      const int pixel = pixel_at(silhouette.mask, body.at(place(column), place(row)), kBeyondFrame);
      off_hand += pixel == 0 ? 1 : pixel == kBeyondFrame ? 0.2F : 0;
    }
  }
  return deviation(off_hand / (kSamples * kSamples), 0, 0.05F);
}

}  // namespace thenar
