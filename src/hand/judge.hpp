#pragma once

#include <span>

#include "hand/quality.hpp"
#include "hand/texture.hpp"

namespace thenar {

// Each rates what a person at the sensor can put right. docs/accuracy.md gives the evidence for the limits.

std::optional<Refusal> judge_palette(const Capture& capture);
void judge_presentation(std::span<const LocatedHand> hands, Trait trait, Quality& quality);
void judge_framing(const Square& square, cv::Size frame, const Cutout& cutout, Quality& quality);
/// A fist has so plain a shape that other things have it too, unless it also stands out from what is round
/// it.
void judge_fist(const Cutout& cutout, Quality& quality);
void judge_size(float pixels, Trait trait, Framing framing, Quality& quality);
/// For 8-bit pictures, whose levels have known ends.
void judge_exposure(const Cutout& cutout, Trait trait, Quality& quality);
void judge_texture(const Texture& texture, Trait trait, Quality& quality);
void judge_cleanliness(float hidden_share, Trait trait, Quality& quality);

}  // namespace thenar
