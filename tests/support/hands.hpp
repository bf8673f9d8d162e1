#pragma once

#include "image/picture.hpp"
#include "synth/render.hpp"
#include "thenar/capture.hpp"

namespace thenar::test {

inline Trait trait_of(SyntheticView view) { return view == SyntheticView::palm ? Trait::palm : Trait::vein; }

inline Capture capture_of(const cv::Mat& pixels, Trait trait = Trait::palm, Framing framing = Framing::hand) {
  return {trait, Image(std::make_shared<const Picture>(pixels)), framing};
}

inline Capture capture_of(const SyntheticShot& shot) {
  return capture_of(synth::render(shot).pixels, trait_of(shot.view));
}

}  // namespace thenar::test
