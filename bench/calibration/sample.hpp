#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "faults.hpp"
#include "thenar/capture.hpp"

namespace thenar::bench {

/// How the pairs of a sample came out under one fault.
struct Outcome {
  double refused = 0;            ///< Share of rows.
  std::vector<float> impostors;  ///< Prominences, highest first.
  std::vector<float> genuine;
  int poses = 0;
};

/// Some of a manifest's pictures, in grey, scaled so that a region is about `kRegionPixels` wide.
class Sample {
 public:
  /// Takes at most `most_rows`, evenly spread, from a manifest of one trait.
  Sample(const std::filesystem::path& manifest, std::size_t most_rows);

  Trait trait() const { return trait_; }
  /// Compares all pairs, with both sides spoiled alike.
  Outcome under(const Fault& fault) const;

 private:
  Trait trait_;
  Framing framing_;
  std::vector<std::string> hands_;
  std::vector<cv::Mat> pictures_;
};

}  // namespace thenar::bench
