#pragma once

#include <optional>
#include <string>
#include <vector>

#include "thenar/inspect.hpp"

namespace thenar {

/// How a measure of a capture reads as a component of quality. Either end may be the larger.
struct Gauge {
  std::string_view name;
  float limit;  ///< Reads as `kLeastQuality`; anything worse is refused.
  float ample;  ///< Reads as 1.
  RefusalReason reason;
};

/// The components of a capture's quality, and the first fault found.
class Quality {
 public:
  void rate(const Gauge& gauge, float measure, std::string_view advice);
  void refuse(RefusalReason reason, std::string_view advice);

  const std::vector<QualityComponent>& components() const { return components_; }
  const std::optional<Refusal>& refusal() const { return refusal_; }

 private:
  std::vector<QualityComponent> components_;
  std::optional<Refusal> refusal_;
};

}  // namespace thenar
