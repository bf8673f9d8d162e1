#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "thenar/export.hpp"
#include "thenar/inspect.hpp"

namespace thenar {

/// The verifiers of the two papers. docs/papers.md describes them and each parameter below.
enum class PaperMethod {
  wavelet_svm,    ///< Lin et al., Sensors 15 (2015): the palm, the veins or both.
  thermal_stack,  ///< Lin and Fan, IEEE TCSVT 14 (2004): the veins.
};

enum class FusionRule { avg_max, maximum, minimum, average, weighted, down_up, up_down };

/// How veins look beside the skin.
enum class VeinContrast {
  automatic,  ///< Dark in a fist that holds no temperatures, as in near infrared; otherwise bright.
  bright,
  dark,
};

/// As the program spells them, in the enumerators' order.
inline constexpr std::array<std::string_view, 2> kMethodNames = {"wavelet-svm", "thermal-stack"};
inline constexpr std::array<std::string_view, 7> kFusionRuleNames = {
    "avg-max", "maximum", "minimum", "average", "weighted", "down-up", "up-down"};
inline constexpr std::array<std::string_view, 3> kVeinContrastNames = {"automatic", "bright", "dark"};

inline std::string_view name_of(PaperMethod method) {
  return kMethodNames.at(static_cast<std::size_t>(method));
}
inline std::string_view name_of(FusionRule rule) {
  return kFusionRuleNames.at(static_cast<std::size_t>(rule));
}

struct RegionParameters {
  bool operator==(const RegionParameters&) const = default;

  double side = 1.5;  ///< In distances between the second and fourth webs, from 0.5 to 2.
  VeinContrast veins = VeinContrast::automatic;
};

struct FusionParameters {
  bool operator==(const FusionParameters&) const = default;

  FusionRule rule = FusionRule::avg_max;
  /// Equation 7 to the letter: coefficients of unlike levels are mixed unscaled, and details keep their sign
  /// when compared.
  bool as_printed = false;
  double palm_weight = 0.7;  ///< In the `weighted` rule, from 0 to 1.
};

struct WaveletSvmParameters {
  bool operator==(const WaveletSvmParameters&) const = default;

  FusionParameters fusion;
  int block = 16;  ///< Pixels: 8, 16, 32 or 64.
  /// From 2 to 10. If not set, 9 or the most captures that a hand has, whichever is less.
  std::optional<int> folds;
  /// Of the support vector machines, from 1e-6 to 1e6. Each is searched for on the training rows if not set.
  std::optional<double> cost;
  std::optional<double> gamma;
};

struct ThermalStackParameters {
  bool operator==(const ThermalStackParameters&) const = default;

  int median_window = 3;    ///< Pixels: 1 (no filter), 3 or 5.
  int maximum_window = 41;  ///< Pixels, odd, from 3 to 63.
  /// The brightest share of the region, from 0 to 0.9, which the region maximum sees as one level.
  double saturated_share = 0.5;
  int moment_x = 0;  ///< k in equation 5, from 0 to 3.
  int moment_y = 0;  ///< l in equation 5, from 0 to 3.
  /// Of the stack filter, up to 11. With 0 there is none, and the rows meant for it join the template.
  int filter_window = 5;
};

/// Whatever takes these throws `Error` if one is out of its range.
struct MethodOptions {
  bool operator==(const MethodOptions&) const = default;

  PaperMethod method = PaperMethod::wavelet_svm;
  std::optional<Trait> only;  ///< Uses this trait alone where both are given.
  std::uint64_t seed = 0;     ///< Decides the splits and the negatives.
  RegionParameters region;
  WaveletSvmParameters wavelet_svm;
  ThermalStackParameters thermal_stack;
};

enum class RegionSource {
  webs,            ///< The papers' square below the finger webs.
  default_engine,  ///< The back of a hand that shows no webs, such as a fist.
  crop,
};

THENAR_API std::string_view name_of(RegionSource source);

/// `quality` is empty: the papers measure none.
struct MethodInspection : Inspection {
  Trait trait = Trait::palm;
  std::optional<RegionSource> source;  ///< Given with `region`.
  /// From the thumb's to the little finger's. Three if the thumb's is hidden, and then from left to right.
  std::vector<Corner> webs;
};

/// Judges a palm, a vein capture or one of each as a method would, and answers for each that the method
/// uses, the palm first. Given a `folder`, it writes a picture of each stage there, as the other `inspect`
/// does. Throws `Error` if that fails or the method's trait is missing.
THENAR_API std::vector<MethodInspection> inspect(std::span<const Capture> captures,
                                                 const MethodOptions& options,
                                                 const std::filesystem::path& folder = {});

}  // namespace thenar
