#include "table/delimited.hpp"

#include <csv.h>

#include <algorithm>
#include <memory>
#include <new>

namespace thenar {
namespace {

struct RowInProgress {
  TableRow row;
  bool complete = false;
};

void add_cell(void* data, std::size_t size, void* progress) noexcept {
  const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
  std::string_view cell(static_cast<const char*>(data), size);
  while (!cell.empty() && is_blank(cell.front())) cell.remove_prefix(1);
  while (!cell.empty() && is_blank(cell.back())) cell.remove_suffix(1);
  auto& cells = static_cast<RowInProgress*>(progress)->row.cells;
  if (cells.size() < kMaxRowCells) cells.emplace_back(cell);
}

void end_row(int /*terminator*/, void* progress) noexcept {
  static_cast<RowInProgress*>(progress)->complete = true;
}

// Removes and returns the first line of `text`, with its ending: LF, CRLF or CR.
std::string_view take_line(std::string_view& text) {
  const auto is_ending = [](char c) { return c == '\r' || c == '\n'; };
  std::size_t size = std::find_if(text.begin(), text.end() - 1, is_ending) - text.begin() + 1;
  if (text.substr(size - 1).starts_with("\r\n")) ++size;
  const std::string_view line = text.substr(0, size);
  text.remove_prefix(size);
  return line;
}

}  // namespace

std::size_t for_each_row(std::string_view text, char separator,
                         const std::function<bool(const TableRow&)>& visit) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());

  csv_parser parser{};
  csv_init(&parser, 0);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, separator);
  // It grows a cell's buffer in steps of this size, so a small one makes a huge cell slow.
  csv_set_blk_size(&parser, 1 << 16);

  // Fed a line at a time, because it does not count lines itself.
  RowInProgress progress;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (progress.row.line == 0 && line.find_first_not_of(" \t\r\n") == std::string_view::npos) continue;
    if (progress.row.line == 0) progress.row.line = number;
    if (csv_parse(&parser, line.data(), line.size(), add_cell, end_row, &progress) != line.size())
      throw std::bad_alloc();
    if (text.empty()) {
      csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
      if (csv_fini(&parser, add_cell, end_row, &progress) != 0) return progress.row.line;
    }
    if (!progress.complete) continue;
    if (!std::ranges::all_of(progress.row.cells, &std::string::empty) && !visit(progress.row)) break;
    progress.row.line = 0;
    progress.row.cells.clear();
    progress.complete = false;
  }
  return 0;
}

std::string csv_cell(std::string_view text) {
  // An apostrophe marks text in a spreadsheet. One that is there already gets another, to keep names apart.
  std::string cell = text.find_first_of("=+-@\t\r'") == 0 ? "'" : "";
  cell += text;
  if (cell.find_first_of(",;\"\t\r\n") == std::string::npos) return cell;
  std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
  csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
  return quoted;
}

}  // namespace thenar
