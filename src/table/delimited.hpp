#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace thenar {

/// Four times the columns of a spreadsheet. Cells beyond these are dropped, which bounds a row's memory.
inline constexpr std::size_t kMaxRowCells = 65536;

struct TableRow {
  std::size_t line = 0;  ///< Where the row starts, from 1.
  std::vector<std::string> cells;
};

/// Calls `visit` with each row of CSV-like text that is not blank, until it returns false. Cells are
/// unquoted and trimmed. Returns the line of a row whose quotation mark is never closed, or else 0.
std::size_t for_each_row(std::string_view text, char separator,
                         const std::function<bool(const TableRow&)>& visit);

/// Text as one cell of a CSV file, which a spreadsheet shows as text and never runs as a formula.
std::string csv_cell(std::string_view text);

}  // namespace thenar
