#include "evaluate/import_scores.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "base/parallel.hpp"
#include "rates/scramble.hpp"
#include "table/delimited.hpp"

namespace thenar {
namespace {

// Bytes parsed by one thread at a time, which is also the longest line, and how many such are held.
constexpr std::size_t kPieceBytes = 1 << 18;
constexpr std::size_t kPiecesHeld = 64;

constexpr std::array<std::string_view, 3> kColumns = {"probe_key", "bio_ref_key", "score"};

std::optional<double> as_score(std::string text) {
  std::ranges::replace(text, ',', '.');  // A spreadsheet's decimal comma.
  const char* end = text.data() + text.size();
  double score = 0;
  const auto read = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, score);
  return read.ec == std::errc() && read.ptr == end && std::isfinite(score) ? std::optional(score)
                                                                           : std::nullopt;
}

// The same for the same pairs in any order, so that a file can be checked without a record of each pair.
std::uint64_t checksum_of(const Pairing& pairing) {
  std::uint64_t sum = 0;
  for (std::uint32_t probe = 0; probe < pairing.probes().size(); ++probe) {
    for (std::uint32_t reference = 0; reference < pairing.references_of(probe); ++reference)
      sum += scramble(Pair{probe, reference}.id());
  }
  return sum;
}

}  // namespace

// The place among the probes, or the references, that each key in a file stands for.
class KeyPlaces {
 public:
  static constexpr std::int64_t kNotCompared = -1;
  static constexpr std::int64_t kAmbiguous = -2;

  explicit KeyPlaces(const Manifest& manifest) {
    for (const Manifest::Row& row : manifest.rows) add(row.key(), kNotCompared);
  }

  void add(const std::string& key, std::int64_t place) {
    // As it is, and as it reads after being written as a cell.
    for (const std::string& spelling : {key, "'" + key}) {
      std::int64_t& known = places_.try_emplace(spelling, place).first->second;
      if (place != kNotCompared) known = known == kNotCompared || known == place ? place : kAmbiguous;
      if (key.find_first_of("=+-@'") != 0) break;
    }
  }

  std::optional<std::int64_t> find(const std::string& key) const {
    auto found = places_.find(key);
    if (found == places_.end()) {
      std::string with_slashes = key;
      std::ranges::replace(with_slashes, '\\', '/');
      found = places_.find(with_slashes);
    }
    return found == places_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  std::unordered_map<std::string, std::int64_t> places_;
};

class ScoreImport::Parser {
 public:
  struct Parsed {
    std::vector<Pair> pairs;
    std::optional<Error> error;  // Held until its turn, so that the first faulty line is the one reported.
  };

  Parser(const ScoreImport& source, const Pairing& pairing)
      : source_(source),
        symmetric_(pairing.roles().symmetric),
        places_{KeyPlaces(pairing.manifest()), KeyPlaces(pairing.manifest())} {
    const auto& names = source.header_.names;
    for (std::size_t nth = 0; nth < kColumns.size(); ++nth)
      columns_[nth] = std::ranges::find(names, kColumns[nth]) - names.begin();
    const auto& rows = pairing.manifest().rows;
    for (std::size_t nth = 0; nth < pairing.probes().size(); ++nth)
      places_[0].add(rows[pairing.probes()[nth].row()].key(), nth);
    for (const Manifest::Row& row : rows) {
      if (pairing.roles().enrolled) places_[1].add(row.hand, KeyPlaces::kNotCompared);
    }
    for (std::size_t nth = 0; nth < pairing.references().size(); ++nth) {
      const Pairing::Side& side = pairing.references()[nth];
      places_[1].add(pairing.key_of(side), nth);
      if (side.rows.size() == 1) places_[1].add(rows[side.row()].key(), nth);
    }
  }

  Parsed parse(const Piece& piece) const {
    Parsed parsed;
    try {
      const std::size_t unclosed =
          for_each_row(piece.text, source_.header_.separator, [&](const TableRow& row) {
            const std::size_t line = piece.lines_before + row.line;
            if (const auto pair = line > source_.header_.line ? pair_in(row.cells, line) : std::nullopt)
              parsed.pairs.push_back(*pair);
            return true;
          });
      if (unclosed != 0)
        throw source_.fault(piece.lines_before + unclosed, "a quotation mark is never closed");
    } catch (const Error& error) {
      parsed.error = error;
    }
    return parsed;
  }

 private:
  std::optional<Pair> pair_in(const std::vector<std::string>& cells, std::size_t line) const {
    const std::size_t width = source_.header_.names.size();
    if (cells.size() <= std::ranges::max(columns_) || (cells.size() > width && !cells[width].empty()))
      throw source_.fault(line,
                          fmt::format("the row has {} cells and the header has {}", cells.size(), width));
    std::array<std::int64_t, 2> sides{};
    for (std::size_t nth = 0; nth < sides.size(); ++nth) {
      const std::string& key = cells[columns_[nth]];
      const auto place = places_[nth].find(key);
      if (!place || place == KeyPlaces::kAmbiguous) {
        throw source_.fault(line, fmt::format("the {} \"{}\" names {} of the manifest", kColumns[nth], key,
                                              place ? "several rows" : "no row"));
      }
      sides[nth] = *place;
    }
    if (std::ranges::min(sides) == KeyPlaces::kNotCompared || (symmetric_ && sides[0] == sides[1]))
      return std::nullopt;
    if (symmetric_ && sides[0] < sides[1]) std::swap(sides[0], sides[1]);
    const auto score = as_score(cells[columns_[2]]);
    if (!score)
      throw source_.fault(line, fmt::format("the score \"{}\" is not a finite number", cells[columns_[2]]));
    return Pair{static_cast<std::uint32_t>(sides[0]), static_cast<std::uint32_t>(sides[1]), *score};
  }

  const ScoreImport& source_;
  bool symmetric_;
  std::array<KeyPlaces, 2> places_;
  std::array<std::size_t, 3> columns_{};
};

ScoreImport::ScoreImport(std::filesystem::path file)
    : file_(std::move(file)), stream_(file_, std::ios::binary) {
  first_ = next_piece();
  if (first_.text.find('\0') != std::string::npos)
    throw fault(0, "the file is not UTF-8 text; save it as CSV UTF-8");
  const auto header = find_header(first_.text, [](const Header& row) {
    return std::ranges::all_of(kColumns, [&](auto name) { return std::ranges::count(row.names, name) == 1; });
  });
  if (!header) throw fault(0, "no header row names the columns probe_key, bio_ref_key and score, once each");
  header_ = *header;
}

ScoreImport::Piece ScoreImport::next_piece() {
  Piece piece{std::exchange(unfinished_line_, {}), lines_};
  std::string& text = piece.text;
  const std::size_t carried = text.size();
  text.resize(carried + kPieceBytes);
  stream_.read(&text[carried], kPieceBytes);
  if (!stream_ && !stream_.eof())
    throw fault(0, "cannot read the file: " + std::generic_category().message(errno),
                ErrorCode::unreadable_file);
  text.resize(carried + stream_.gcount());
  bytes_ += stream_.gcount();
  const char ending = text.find('\n') == std::string::npos ? '\r' : '\n';
  if (!stream_.eof()) {
    const std::size_t last = text.rfind(ending);
    if (last == std::string::npos) throw fault(lines_ + 1, "the line is too long for a score file");
    unfinished_line_ = text.substr(last + 1);
    text.resize(last + 1);
  }
  lines_ += std::ranges::count(text, ending);
  return piece;
}

bool ScoreImport::read(const Pairing& pairing, const EvaluationProgress& progress,
                       const std::function<void(const Pair&)>& take) {
  const Parser parser(*this, pairing);
  std::error_code unknown_size;  // As for a pipe.
  const std::uint64_t size = file_size(file_, unknown_size);
  std::uint64_t count = 0;
  std::uint64_t checksum = 0;
  for (std::vector<Piece> pieces = {std::move(first_)}; !pieces.empty() || !stream_.eof(); pieces.clear()) {
    while (pieces.size() < kPiecesHeld && !stream_.eof()) pieces.push_back(next_piece());
    make_in_parallel_take_in_order(
        pieces.size(), [&](std::size_t nth) { return parser.parse(pieces[nth]); },
        [&](std::size_t, Parser::Parsed&& parsed) {
          if (parsed.error) throw Error(*parsed.error);
          for (const Pair& pair : parsed.pairs) {
            take(pair);
            checksum += scramble(pair.id());
          }
          count += parsed.pairs.size();
        });
    if (progress && !unknown_size) progress(EvaluationStage::importing, bytes_, size);
  }
  if (count == 0) {
    throw fault(0,
                fmt::format("the file has none of the pairs that this protocol compares{}",
                            pairing.roles().enrolled ? "; give an enrolled hand's name as bio_ref_key" : ""));
  }
  const std::uint64_t orders = pairing.roles().symmetric && count == 2 * pairing.pairs() ? 2 : 1;
  return checksum == orders * checksum_of(pairing);
}

Error ScoreImport::fault(std::size_t line, std::string_view cause, ErrorCode code) const {
  return fault_in(file_.string(), line, cause, code);
}

}  // namespace thenar
