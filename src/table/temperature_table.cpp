#include "table/temperature_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>
#include <span>
#include <vector>

#include "table/delimited.hpp"
#include "thenar/image.hpp"
#include "thenar/result.hpp"

namespace thenar {
namespace {

constexpr std::size_t kMostTitleLines = 200;

// No title holds this many numbers, and no sensor's row holds fewer.
constexpr std::size_t kSurelyARow = 8;

Error fault(std::size_t line, std::string_view cause, ErrorCode code = ErrorCode::invalid_image) {
  return {code, fmt::format("line {}: {}", line, cause)};
}

bool is_reading(const std::string& cell) { return parse_reading(cell).has_value(); }

std::string describe_cell(std::string_view cell) {
  if (cell.empty()) return "an empty cell";
  std::string shown(cell.substr(0, 20));
  std::ranges::replace_if(shown, [](char c) { return c < ' ' || c > '~'; }, '?');
  return fmt::format("\"{}\"", shown);
}

struct Dialect {
  char separator = 0;
  std::size_t widest = 0;  // Numbers in a row near the top.
};

// The separator that yields the most numbers. The comma comes late, as it may be a decimal mark.
Dialect find_dialect(std::string_view text) {
  Dialect best;
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    if (text.find(separator) == std::string_view::npos) continue;
    for_each_row(text, separator, [&](const TableRow& row) {
      const std::size_t numbers = std::ranges::count_if(row.cells, is_reading);
      if (numbers > best.widest) best = {separator, numbers};
      return numbers < kSurelyARow && row.line <= kMostTitleLines;
    });
  }
  return best;
}

// 0, 1, 2 and so on, or the same from 1, perhaps after a corner cell: labels, not temperatures.
bool is_numbering(const cv::Mat1f& line) {
  constexpr int kLeastToTell = 3;
  const int count = static_cast<int>(line.total());
  if (count < kLeastToTell || (line(0) != 0 && line(0) != 1)) return false;
  const int first = count > kLeastToTell && line(0) == line(1) ? 1 : 0;
  for (int i = first; i < count; ++i) {
    if (line(i) != line(0) + static_cast<float>(i - first)) return false;
  }
  return true;
}

// "23,41,23,52" gives whole degrees and their fractions by turns, so every other column is smooth.
bool has_split_decimals(const cv::Mat1f& values) {
  double to_next = 0;
  double to_next_but_one = 0;
  for (int y = 0; y < values.rows; ++y) {
    for (int x = 0; x + 2 < values.cols; x += 2) {
      to_next += std::abs(values(y, x + 1) - values(y, x));
      to_next_but_one += std::abs(values(y, x + 2) - values(y, x)) + 1;
    }
  }
  return to_next > 3 * to_next_but_one;
}

// Takes rows in order: titles, then the grid, then notes.
class GridReader {
 public:
  explicit GridReader(Dialect dialect) : dialect_(dialect) {}

  void add(const TableRow& row) {
    if (row.cells.size() >= kMaxRowCells) {
      throw fault(row.line, fmt::format("the row reaches the limit of {} cells", kMaxRowCells),
                  ErrorCode::too_large);
    }
    const Cells cells = parse(row);
    const bool is_wide = numbers_.size() >= std::min(kSurelyARow, dialect_.widest / 2 + 1);
    if (is_wide && is_numbering(cv::Mat1f(numbers_))) {
      if (width_ != 0) end_line_ = row.line;
    } else if (is_wide || (width_ != 0 && !cells.has_label)) {
      add_to_grid(row.line, cells);
    } else if (width_ != 0) {
      end_line_ = row.line;
    } else {
      std::string title;
      for (const std::string& cell : row.cells) title += cell + ' ';
      note_unit(unit_stated_in(title), row.line);
    }
  }

  std::optional<TemperatureTable> finish() && {
    if (width_ == 0) return std::nullopt;
    cv::Mat1f grid(static_cast<int>(values_.size() / width_), static_cast<int>(width_), values_.data());
    if (is_numbering(grid.col(0))) grid = grid.colRange(1, grid.cols);
    if (grid.cols > 1 && is_numbering(grid.col(grid.cols - 1))) grid = grid.colRange(0, grid.cols - 1);
    if (grid.cols <= 3 && grid.rows > 4 * grid.cols) {
      throw fault(first_line_, "this is a list, not a grid. Export one line for each row of pixels.");
    }
    if (dialect_.separator == ',' && decimal_mark_ == 0 && has_split_decimals(grid)) {
      throw fault(first_line_,
                  "commas seem both to part the cells and to mark decimals. Export with semicolons or tabs.");
    }
    table_.values = grid.clone();
    return std::move(table_);
  }

 private:
  struct Cells {
    bool has_label = false;              // Text comes before the first number.
    const std::string* lead = nullptr;   // The cell before the first number.
    const std::string* stray = nullptr;  // The first cell after a number that is not one.
    std::optional<TemperatureUnit> unit;
    bool has_point = false;
    bool has_comma = false;
  };

  // Fills `numbers_`.
  Cells parse(const TableRow& row) {
    std::span texts(row.cells);
    while (texts.back().empty()) texts = texts.first(texts.size() - 1);
    numbers_.clear();
    Cells cells;
    for (const std::string& text : texts) {
      if (const auto reading = parse_reading(text)) {
        numbers_.push_back(reading->value);
        if (reading->unit) cells.unit = reading->unit;
        cells.has_point |= reading->decimal_mark == '.';
        cells.has_comma |= reading->decimal_mark == ',';
      } else if (numbers_.empty()) {
        cells.lead = &text;
        cells.has_label |= !text.empty();
      } else if (cells.stray == nullptr && (!text.empty() || dialect_.separator != ' ')) {
        cells.stray = &text;
      }
    }
    return cells;
  }

  void add_to_grid(std::size_t line, const Cells& cells) {
    if (cells.stray != nullptr) {
      throw fault(line, fmt::format("{} is not a number. Write NaN for a pixel with no reading.",
                                    describe_cell(*cells.stray)));
    }
    if (width_ == 0) {
      width_ = numbers_.size();
      first_line_ = line;
      first_count_ = describe_count(cells);
    } else if (end_line_ != 0) {
      throw fault(end_line_, "this line interrupts the temperatures. Export one frame to a file.");
    } else if (numbers_.size() != width_) {
      throw fault(line, fmt::format("the row has {}, but that on line {} has {}", describe_count(cells),
                                    first_line_, first_count_));
    } else if (cells.has_label && !last_had_label_) {
      throw fault(line, "a label starts another frame or a summary. Export one frame to a file.");
    }
    if (values_.size() + width_ > kMaxThermalPixels) {
      throw fault(line, fmt::format("the table is over the limit of {} numbers", kMaxThermalPixels),
                  ErrorCode::too_large);
    }
    if (cells.has_point) note_decimal_mark('.', line);
    if (cells.has_comma) note_decimal_mark(',', line);
    note_unit(cells.unit, line);
    last_had_label_ = cells.has_label;
    values_.insert(values_.end(), numbers_.begin(), numbers_.end());
  }

  // What was passed over as a label may be a mistyped number.
  std::string describe_count(const Cells& cells) const {
    const std::string count = fmt::format("{} number{}", numbers_.size(), numbers_.size() == 1 ? "" : "s");
    return cells.lead == nullptr ? count : fmt::format("{} after {}", count, describe_cell(*cells.lead));
  }

  void note_decimal_mark(char mark, std::size_t line) {
    if (decimal_mark_ != 0 && decimal_mark_ != mark) {
      throw fault(line, "the numbers mix decimal points and commas. Export them with one or the other.");
    }
    decimal_mark_ = mark;
  }

  void note_unit(std::optional<TemperatureUnit> unit, std::size_t line) {
    if (!unit || unit == table_.unit) return;
    if (table_.unit)
      throw fault(line, fmt::format("the unit differs from that on line {}", table_.unit_line));
    table_.unit = unit;
    table_.unit_line = line;
  }

  Dialect dialect_;
  TemperatureTable table_;
  std::vector<float> values_;
  std::vector<float> numbers_;  // Of the row in hand.
  std::size_t width_ = 0;       // 0 until the grid starts.
  std::size_t first_line_ = 0;
  std::string first_count_;
  std::size_t end_line_ = 0;  // Of something that came after the grid.
  char decimal_mark_ = 0;
  bool last_had_label_ = false;
};

}  // namespace

std::optional<TemperatureTable> read_temperature_table(std::string_view text) {
  // Enough for the titles and the first row, so that a huge file of something else is passed over quickly.
  const std::string_view head = text.substr(0, std::size_t{1} << 18);
  if (head.substr(0, 64).find('\0') != std::string_view::npos) return std::nullopt;
  const Dialect dialect = find_dialect(head);
  if (dialect.widest < 2) return std::nullopt;
  if (text.size() > kMaxTemperatureTableBytes) {
    throw Error(ErrorCode::too_large,
                fmt::format("the table is larger than the limit of {} MiB", kMaxTemperatureTableBytes >> 20));
  }
  GridReader reader(dialect);
  const std::size_t unclosed = for_each_row(text, dialect.separator, [&](const TableRow& row) {
    reader.add(row);
    return true;
  });
  if (unclosed != 0) throw fault(unclosed, "a quotation mark is never closed");
  return std::move(reader).finish();
}

}  // namespace thenar
