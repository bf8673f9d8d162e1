#include "evaluate/manifest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>

#include "base/file.hpp"
#include "table/delimited.hpp"
#include "thenar/evaluate.hpp"

namespace thenar {
namespace {

// A kilobyte for each of the most rows allowed.
constexpr std::size_t kMaxManifestBytes = 1024 * kMaxManifestRows;
// Titles and notes above the header are skipped, up to this many lines.
constexpr std::size_t kMostLinesAboveHeader = 100;

struct CaptureColumn {
  std::string_view name;
  Manifest::Column column;
};

constexpr std::array<CaptureColumn, 4> kCaptureColumns = {{{"palm", {Trait::palm, Framing::hand}},
                                                           {"palm_crop", {Trait::palm, Framing::crop}},
                                                           {"vein", {Trait::vein, Framing::hand}},
                                                           {"vein_crop", {Trait::vein, Framing::crop}}}};

// "Palm crop" and "PALM-CROP" both name the column palm_crop.
std::string as_column_name(std::string cell) {
  for (char& letter : cell) {
    letter = letter == ' ' || letter == '-'
                 ? '_'
                 : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return cell;
}

struct Header {
  char separator = ',';
  std::size_t line = 0;
  std::vector<std::string> names;

  bool has(std::string_view name) const { return std::ranges::find(names, name) != names.end(); }
};

// The first row that names a hand and a capture, under whichever separator makes it do so.
std::optional<Header> find_header(std::string_view text) {
  std::optional<Header> found;
  for (const char separator : {',', ';', '\t', '|'}) {
    for_each_row(text, separator, [&](const TableRow& row) {
      Header header{separator, row.line};
      std::ranges::transform(row.cells, std::back_inserter(header.names), as_column_name);
      if (header.has("hand") &&
          std::ranges::any_of(kCaptureColumns, [&](const auto& column) { return header.has(column.name); })) {
        found = header;
      }
      return !found && row.line <= kMostLinesAboveHeader;
    });
    if (found) break;
  }
  return found;
}

class RowReader {
 public:
  // Notes the header's capture columns in `manifest`.
  RowReader(Manifest& manifest, const Header& header) : manifest_(manifest), header_(header) {
    hand_ = *index_of("hand");
    session_ = index_of("session");
    for (const auto& [name, column] : kCaptureColumns) {
      const auto index = index_of(name);
      if (!index) continue;
      if (!manifest.columns.empty() && manifest.columns.back().trait == column.trait) {
        throw manifest.fault(header.line, fmt::format("there are columns for both {0} and {0}_crop; keep one",
                                                      name_of(column.trait)));
      }
      manifest.columns.push_back(column);
      files_.push_back(*index);
    }
  }

  Manifest::Row read(const TableRow& source) const {
    const auto& cells = source.cells;
    if (cells.size() > header_.names.size() && !std::all_of(cells.begin() + std::ssize(header_.names),
                                                            cells.end(), std::mem_fn(&std::string::empty))) {
      throw manifest_.fault(
          source.line,
          fmt::format("the row has more cells than the header; put quotation marks round any that holds '{}'",
                      header_.separator));
    }
    const auto cell = [&](std::size_t index) { return index < cells.size() ? cells[index] : std::string(); };
    const auto required = [&](std::size_t index) {
      if (cell(index).empty())
        throw manifest_.fault(source.line, fmt::format("the {} cell is empty", header_.names[index]));
      return cell(index);
    };
    Manifest::Row row{source.line, required(hand_), session_ ? cell(*session_) : ""};
    for (const std::size_t index : files_)
      std::ranges::replace(row.files.emplace_back(required(index)), '\\', '/');
    return row;
  }

 private:
  std::optional<std::size_t> index_of(std::string_view name) const {
    if (std::ranges::count(header_.names, name) > 1)
      throw manifest_.fault(header_.line, fmt::format("there are two {} columns", name));
    if (!header_.has(name)) return std::nullopt;
    return std::ranges::find(header_.names, name) - header_.names.begin();
  }

  const Manifest& manifest_;
  const Header& header_;
  std::size_t hand_ = 0;
  std::optional<std::size_t> session_;
  std::vector<std::size_t> files_;
};

}  // namespace

Manifest Manifest::read(const std::filesystem::path& file) {
  const std::vector<std::byte> bytes = read_file(file, kMaxManifestBytes);
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  Manifest manifest{file};
  if (text.empty()) throw manifest.fault(0, "the file is empty");
  if (text.find('\0') != std::string_view::npos)
    throw manifest.fault(0, "the file is not UTF-8 text; save it as CSV UTF-8");
  const auto header = find_header(text);
  if (!header)
    throw manifest.fault(0,
                         "no header row names the column hand and one of palm, vein, palm_crop or vein_crop");

  const RowReader reader(manifest, *header);
  const std::size_t unclosed = for_each_row(text, header->separator, [&](const TableRow& row) {
    if (row.line <= header->line) return true;
    if (manifest.rows.size() == kMaxManifestRows) {
      throw manifest.fault(0, fmt::format("there are more rows than the limit of {}", kMaxManifestRows),
                           ErrorCode::too_large);
    }
    manifest.rows.push_back(reader.read(row));
    return true;
  });
  if (unclosed != 0) throw manifest.fault(unclosed, "a quotation mark is never closed");
  if (manifest.rows.empty()) throw manifest.fault(0, "there are no rows under the header");
  return manifest;
}

Error Manifest::fault(std::size_t line, std::string_view cause, ErrorCode code) const {
  return {code, line == 0 ? fmt::format("{}: {}", file.string(), cause)
                          : fmt::format("{}, line {}: {}", file.string(), line, cause)};
}

}  // namespace thenar
