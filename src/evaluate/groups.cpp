#include "evaluate/groups.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace thenar {

Groups Groups::by(const Manifest& manifest, const std::string& column) {
  Groups groups;
  if (column.empty()) return groups;
  const auto index = manifest.index_of(column);
  if (!index) {
    throw manifest.fault(
        0, fmt::format("there is no column {}, only {}", column, fmt::join(manifest.names, ", ")),
        ErrorCode::invalid_argument);
  }
  std::unordered_map<std::string_view, std::size_t> places;
  for (const Manifest::Row& row : manifest.rows) {
    const auto [place, is_new] = places.try_emplace(row.cells[*index], places.size());
    if (is_new) groups.values.push_back(row.cells[*index]);
    groups.of_row.push_back(place->second);
  }
  if (groups.values.size() > kMaxGroups) {
    throw manifest.fault(
        0, fmt::format("the column {} has more values than the limit of {}", column, kMaxGroups),
        ErrorCode::too_large);
  }
  return groups;
}

}  // namespace thenar
