#pragma once

#include "evaluate/manifest.hpp"
#include "thenar/template.hpp"

namespace thenar {

/// What a manifest's files hold.
struct Presentations {
  /// For each row, a template per column; none if any of its captures was refused.
  std::vector<std::vector<Template>> templates;
  std::vector<bool> refused;         ///< For each row.
  std::vector<RefusedRow> refusals;  ///< One for each refused row.
};

/// Throws `Error` for the first row with a file that is missing, empty or forbidden. It opens no other file.
void check_files(const Manifest& manifest);

/// Checks the files, then reads every row on all cores. Throws `Error` for the first that cannot be read.
Presentations read_presentations(const Manifest& manifest, const EvaluationProgress& progress);

}  // namespace thenar
