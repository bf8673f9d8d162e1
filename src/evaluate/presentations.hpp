#pragma once

#include <functional>

#include "evaluate/manifest.hpp"
#include "thenar/evaluate.hpp"
#include "thenar/template.hpp"

namespace thenar {

/// What a manifest's files hold.
struct Presentations {
  /// For each row, a template per column; none if any of its captures was refused.
  std::vector<std::vector<Template>> templates;
  std::vector<std::size_t> refused_rows;
  std::vector<RefusedRow> refusals;  ///< One for each of `refused_rows`.
};

/// Reads every row on all cores, telling `progress` how many are done. Throws `Error` for the first row
/// with a file that cannot be read.
Presentations read_presentations(const Manifest& manifest, const std::function<void(std::size_t)>& progress);

}  // namespace thenar
