#pragma once

#include <optional>

#include "papers/trial.hpp"
#include "thenar/template.hpp"

namespace thenar::papers {

/// For each row, the default engine's template of one trait, unless it refused the capture.
using Templates = std::vector<std::optional<Template>>;

/// The same trial with the default engine's scores and threshold. A hand is enrolled from the rows that made
/// its machine, or its template and filter. `traits` has one entry, or the palm's and then the veins'.
Trial rescored_by_default_engine(Trial trial, std::span<const Templates> traits);

}  // namespace thenar::papers
