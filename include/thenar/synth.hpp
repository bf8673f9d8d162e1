#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "thenar/export.hpp"
#include "thenar/image.hpp"

namespace thenar {

enum class SyntheticView {
  palm,     ///< A colour photograph of the open palm, 800×600.
  thermal,  ///< The back of the same open hand in hundredths of a kelvin, 320×240, 16 bits.
  fist,     ///< The back of the fist in near infrared, with the same veins, 640×480, 8 bits.
};

enum class SyntheticBackground { dark, light };

/// In pixels. Each side is from 120 to 4096, and at most three times the other.
struct SyntheticSize {
  int width = 0;
  int height = 0;
};

/// One picture of one made-up hand. `seed` and `hand` decide who it is; `capture` and `session` decide the
/// pose, the light or temperature, and the noise. Setting an optional field leaves the other choices alone.
struct SyntheticShot {
  std::uint64_t seed = 0;
  /// From 0. Hands 2n and 2n + 1 are one person's left and right: alike in build and skin, not in lines or
  /// veins.
  int hand = 0;
  int capture = 0;  ///< From 0.
  SyntheticView view = SyntheticView::palm;
  int session = 1;  ///< From 1. Everything that varies between captures varies more after the first.
  /// Degrees clockwise from fingers up; within ±15 if not set. The hand stays in the frame at any angle.
  std::optional<double> rotation;
  std::optional<SyntheticBackground> background;  ///< Palms only. Chosen per person if not set.
  std::optional<SyntheticSize> size;
};

/// Draws the shot. The same shot gives the same pixels, whatever the number of threads. Safe to call from any
/// thread. Throws `Error` if a field is out of its range.
THENAR_API Image synthesize(const SyntheticShot& shot);
/// The same as the bytes of a PNG file.
THENAR_API std::string synthesize_png(const SyntheticShot& shot);

inline constexpr int kMaxSyntheticHands = 100'000;
inline constexpr int kMaxSyntheticCaptures = 100;

struct SyntheticSet {
  int hands = 10;    ///< From 1 to `kMaxSyntheticHands`.
  int captures = 4;  ///< Of each hand, from 1 to `kMaxSyntheticCaptures`.
  std::uint64_t seed = 0;
  bool fists = false;  ///< Whether the vein pictures are infrared fists instead of thermal open hands.
};

/// Writes a palm (JPEG) and a vein picture (PNG) for each capture of each hand, on all cores, and last
/// `manifest.csv`, whose path it returns. Its columns are hand, person, session, palm and vein; the first
/// half of a hand's captures, rounded up, is session 1 and the rest session 2.
///
/// `folder` is made if it is missing. If it holds an earlier synthetic set, finished or not, that set's
/// manifest and its pictures of the same names are replaced. Any other folder must be empty.
/// `progress` is called after each row of the manifest, from any thread but never from two at once.
/// Throws `Error` on a count out of range, a folder in other use, or a failed write.
THENAR_API std::filesystem::path write_synthetic_set(
    const std::filesystem::path& folder, const SyntheticSet& set,
    const std::function<void(std::size_t done, std::size_t total)>& progress = {});

}  // namespace thenar
