#pragma once

#include "manifest/manifest.hpp"

namespace thenar {

/// A manifest's rows, sorted by their value in one column.
struct Groups {
  /// None if `column` is empty. Throws `Error` if there is no such column, or it has too many values.
  static Groups by(const Manifest& manifest, const std::string& column);

  std::vector<std::string> values;  ///< In the order of their first rows.
  std::vector<std::size_t> of_row;  ///< A place in `values`.
};

}  // namespace thenar
