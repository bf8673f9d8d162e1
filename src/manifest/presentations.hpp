#pragma once

#include "manifest/manifest.hpp"
#include "thenar/template.hpp"

namespace thenar {

struct RowRefusals {
  std::vector<bool> refused;         ///< For each row.
  std::vector<RefusedRow> refusals;  ///< One for each refused row.
};

/// What a manifest's files hold.
struct Presentations : RowRefusals {
  /// For each row, a template per column; none if any of its captures was refused.
  std::vector<std::vector<Template>> templates;
};

/// Throws `Error` for the first row with a file that is missing, empty or forbidden. It opens no other file.
void check_files(const Manifest& manifest);

/// Does a method's work on the row with this index, and tells of its first refused capture.
using RowReader = std::function<std::optional<RefusedRow>(std::size_t row)>;

/// Checks the files, then reads every row on all cores. Throws `Error` for the first that cannot be read.
RowRefusals read_rows(const Manifest& manifest, const EvaluationProgress& progress, const RowReader& read);

/// The same for the default engine.
Presentations read_presentations(const Manifest& manifest, const EvaluationProgress& progress);

}  // namespace thenar
