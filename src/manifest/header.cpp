#include "manifest/header.hpp"

#include <fmt/core.h>

#include "base/ascii.hpp"
#include "table/delimited.hpp"

namespace thenar {

std::string as_column_name(std::string cell) {
  for (char& letter : cell) letter = letter == ' ' || letter == '-' ? '_' : lower_ascii(letter);
  return cell;
}

std::optional<Header> find_header(std::string_view text, const std::function<bool(const Header&)>& fits) {
  constexpr std::size_t kMostLinesAboveHeader = 100;
  std::optional<Header> found;
  for (const char separator : {',', ';', '\t', '|'}) {
    for_each_row(text, separator, [&](const TableRow& row) {
      Header header{separator, row.line};
      std::ranges::transform(row.cells, std::back_inserter(header.names), as_column_name);
      if (fits(header)) found = header;
      return !found && row.line <= kMostLinesAboveHeader;
    });
    if (found) break;
  }
  return found;
}

Error fault_in(std::string_view file, std::size_t line, std::string_view cause, ErrorCode code) {
  return {code,
          line == 0 ? fmt::format("{}: {}", file, cause) : fmt::format("{}, line {}: {}", file, line, cause)};
}

}  // namespace thenar
