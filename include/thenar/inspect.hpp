#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "thenar/capture.hpp"
#include "thenar/export.hpp"
#include "thenar/result.hpp"

namespace thenar {

/// In pixels of the picture as a viewer shows it; (0, 0) is the centre of the top left pixel.
struct Corner {
  double x = 0;
  double y = 0;
};

/// One thing that a capture needs, from 0 (absent) to 1 (ample). Under `kLeastQuality` it is refused.
struct QualityComponent {
  std::string_view name;  ///< Valid for as long as the program runs.
  double value = 0;
};

inline constexpr double kLeastQuality = 0.25;

/// Of a whole picture, in °C.
struct TemperatureRange {
  double min = 0;
  double mean = 0;
  double max = 0;
};

struct Inspection {
  bool usable() const { return !refusal; }

  std::optional<Refusal> refusal;  ///< The same that `Template::from` gives.
  /// Clockwise from the top left with the fingers up. Given whenever a hand was found, even if refused.
  std::optional<std::array<Corner, 4>> region;
  std::vector<Corner> outline;                  ///< Roughly, of the hand near its region.
  std::vector<QualityComponent> quality;        ///< Empty if no hand was found.
  std::optional<TemperatureRange> temperature;  ///< If the picture holds temperatures.
};

/// Judges a capture. Given a `folder`, which is made if missing, it also writes a picture of each stage and
/// `overview.png` there, in place of those of an earlier inspection, and `temperatures.csv` if the picture
/// holds any. Throws `Error` if that fails.
THENAR_API Inspection inspect(const Capture& capture, const std::filesystem::path& folder = {});

/// The same pictures as PNG files in memory. They show the region, and so are biometric data.
struct IllustratedInspection {
  struct Stage {
    std::string name;
    std::string png;
  };

  Inspection inspection;
  std::vector<Stage> stages;
  std::string overview_png;
};
THENAR_API IllustratedInspection inspect_with_pictures(const Capture& capture);

}  // namespace thenar
