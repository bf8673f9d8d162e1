#include "manifest/manifest.hpp"

#include <fmt/format.h>

#include <array>
#include <unordered_map>

#include "base/bytes.hpp"
#include "base/file.hpp"
#include "manifest/folder.hpp"
#include "manifest/header.hpp"
#include "table/delimited.hpp"

namespace thenar {
namespace {

// A kilobyte for each of the most rows allowed.
constexpr std::size_t kMaxManifestBytes = 1024 * kMaxManifestRows;
// Every row keeps a cell for each that has a name.
constexpr std::size_t kMaxColumns = 1024;

constexpr std::array<PictureKind, 4> kKinds = {{{Trait::palm, Framing::hand},
                                                {Trait::palm, Framing::crop},
                                                {Trait::vein, Framing::hand},
                                                {Trait::vein, Framing::crop}}};

bool names_hand_and_capture(const Header& header) {
  return header.has("hand") &&
         std::ranges::any_of(kKinds, [&](PictureKind kind) { return header.has(column_name_of(kind)); });
}

class RowParser {
 public:
  // Notes the header's columns in `manifest`.
  RowParser(Manifest& manifest, const Header& header) : manifest_(manifest), header_(header) {
    for (std::size_t place = 0; place < header.names.size(); ++place) {
      if (header.names[place].empty()) continue;
      manifest.names.push_back(header.names[place]);
      places_.push_back(place);
    }
    if (manifest.names.size() > kMaxColumns) {
      throw manifest.fault(header.line,
                           fmt::format("there are more columns than the limit of {}", kMaxColumns),
                           ErrorCode::too_large);
    }
    hand_ = *manifest.index_of("hand");
    session_ = manifest.index_of("session");
    for (const PictureKind kind : kKinds) {
      const auto index = manifest.index_of(column_name_of(kind));
      if (!index) continue;
      if (!manifest.columns.empty() && manifest.columns.back().trait == kind.trait) {
        throw manifest.fault(header.line, fmt::format("there are columns for both {0} and {0}_crop; keep one",
                                                      name_of(kind.trait)));
      }
      manifest.columns.push_back(kind);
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
    Manifest::Row row{source.line};
    row.cells.reserve(places_.size());
    for (const std::size_t place : places_) row.cells.push_back(place < cells.size() ? cells[place] : "");
    const auto required = [&](std::size_t index) {
      if (row.cells[index].empty())
        throw manifest_.fault(source.line, fmt::format("the {} cell is empty", manifest_.names[index]));
      return row.cells[index];
    };
    row.hand = required(hand_);
    if (session_) row.session = row.cells[*session_];
    for (const std::size_t index : files_)
      std::ranges::replace(row.files.emplace_back(required(index)), '\\', '/');
    return row;
  }

 private:
  const Manifest& manifest_;
  const Header& header_;
  std::vector<std::size_t> places_;  // In the file, of each column that has a name.
  std::size_t hand_ = 0;
  std::optional<std::size_t> session_;
  std::vector<std::size_t> files_;
};

Manifest read_csv(const std::filesystem::path& file) {
  const Bytes bytes = read_file(file, kMaxManifestBytes);
  const std::string_view text = as_text(bytes);
  Manifest manifest{file, file.parent_path()};
  if (text.empty()) throw manifest.fault(0, "the file is empty");
  if (text.find('\0') != std::string_view::npos)
    throw manifest.fault(0, "the file is not UTF-8 text; save it as CSV UTF-8");
  const auto header = find_header(text, names_hand_and_capture);
  if (!header)
    throw manifest.fault(0,
                         "no header row names the column hand and one of palm, vein, palm_crop or vein_crop");

  const RowParser reader(manifest, *header);
  const std::size_t unclosed = for_each_row(text, header->separator, [&](const TableRow& row) {
    if (row.line > header->line) manifest.add(reader.read(row));
    return true;
  });
  if (unclosed != 0) throw manifest.fault(unclosed, "a quotation mark is never closed");
  if (manifest.rows.empty()) throw manifest.fault(0, "there are no rows under the header");
  return manifest;
}

void number_hands(Manifest& manifest) {
  std::unordered_map<std::string_view, std::uint32_t> hands;
  for (Manifest::Row& row : manifest.rows)
    row.hand_index = hands.try_emplace(row.hand, hands.size()).first->second;
  manifest.hands = hands.size();
}

// A hand's person may be given in any of its rows.
void number_people(Manifest& manifest) {
  const auto column = manifest.index_of("person");
  std::vector<std::string_view> owners(manifest.hands);
  for (const Manifest::Row& row : manifest.rows) {
    if (!column || row.cells[*column].empty()) continue;
    std::string_view& owner = owners[row.hand_index];
    if (!owner.empty() && owner != row.cells[*column]) {
      throw manifest.fault(row.line, fmt::format("the hand {} belongs to the person {} here and to {} above; "
                                                 "give every hand a name of its own",
                                                 row.hand, row.cells[*column], owner));
    }
    owner = row.cells[*column];
  }
  std::unordered_map<std::string_view, std::uint32_t> named;
  std::vector<std::uint32_t> people;
  for (const std::string_view owner : owners) {
    people.push_back(owner.empty() ? manifest.people
                                   : named.try_emplace(owner, manifest.people).first->second);
    if (people.back() == manifest.people) ++manifest.people;
  }
  for (Manifest::Row& row : manifest.rows) row.person_index = people[row.hand_index];
}

}  // namespace

std::string Manifest::Row::key() const { return fmt::to_string(fmt::join(files, "+")); }

Manifest Manifest::read(const std::filesystem::path& file, PictureKind pictures) {
  std::error_code absent;
  const auto listed = is_directory(file, absent) ? file / "manifest.csv" : file;
  Manifest manifest =
      listed == file || exists(listed, absent) ? read_csv(listed) : list_folder(file, pictures);
  number_hands(manifest);
  number_people(manifest);
  return manifest;
}

std::optional<std::size_t> Manifest::index_of(std::string_view name) const {
  const std::string wanted = as_column_name(std::string(name));
  const auto count = std::ranges::count(names, wanted);
  if (count > 1) throw fault(0, fmt::format("there are two {} columns", wanted));
  if (count == 0) return std::nullopt;
  return std::ranges::find(names, wanted) - names.begin();
}

Error Manifest::fault(std::size_t line, std::string_view cause, ErrorCode code) const {
  return fault_in(file.string(), line, cause, code);
}

void Manifest::add(Row row) {
  if (rows.size() == kMaxManifestRows)
    throw fault(0, fmt::format("there are more rows than the limit of {}", kMaxManifestRows),
                ErrorCode::too_large);
  rows.push_back(std::move(row));
}

std::string column_name_of(PictureKind kind) {
  return fmt::format("{}{}", name_of(kind.trait), kind.framing == Framing::crop ? "_crop" : "");
}

}  // namespace thenar
