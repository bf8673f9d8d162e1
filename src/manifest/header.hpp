#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "thenar/result.hpp"

namespace thenar {

/// The row of a CSV file that names its columns.
struct Header {
  char separator = ',';
  std::size_t line = 0;
  std::vector<std::string> names;  ///< As `as_column_name` gives them.

  bool has(std::string_view name) const { return std::ranges::find(names, name) != names.end(); }
};

/// "Palm crop" and "PALM-CROP" both name the column palm_crop.
std::string as_column_name(std::string cell);

/// The first row that `fits`, under whichever separator makes it do so. Titles above it are skipped.
std::optional<Header> find_header(std::string_view text, const std::function<bool(const Header&)>& fits);

/// An error that names a file, and its line unless that is 0.
Error fault_in(std::string_view file, std::size_t line, std::string_view cause, ErrorCode code);

}  // namespace thenar
