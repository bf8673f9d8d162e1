#pragma once

#include <span>
#include <vector>

#include "template/content.hpp"
#include "thenar/score.hpp"

namespace thenar {

/// A region encoded at each turn and size by which two captures of a hand may differ.
class Poses {
 public:
  explicit Poses(const Template::Content& content);

  /// The score against each code, which must be of the same trait.
  std::vector<Score> scores(std::span<const elastic::Code> codes) const;
  /// The same before calibration.
  std::vector<double> prominences(std::span<const elastic::Code> codes) const;

  const elastic::Field& upright() const { return fields_.front(); }

  static int count(Framing framing);

 private:
  Trait trait_;
  int redundancy_;
  std::vector<elastic::Field> fields_;
};

}  // namespace thenar
