#include "hand/quality.hpp"

#include <algorithm>
#include <cmath>

namespace thenar {

void Quality::rate(const Gauge& gauge, float measure, std::string_view advice) {
  const double margin = (measure - gauge.limit) / (gauge.ample - gauge.limit);
  components_.push_back({gauge.name, std::clamp(std::lerp(kLeastQuality, 1.0, margin), 0.0, 1.0)});
  if (margin < 0) refuse(gauge.reason, advice);
}

void Quality::refuse(RefusalReason reason, std::string_view advice) {
  if (!refusal_) refusal_ = Refusal{reason, std::string(advice)};
}

}  // namespace thenar
