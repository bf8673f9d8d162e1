#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "thenar/evaluate.hpp"

namespace thenar {

/// A list of presentations of hands.
struct Manifest {
  using Column = PictureKind;
  struct Row {
    std::size_t line = 0;  ///< 0 for a picture found in a folder.
    std::string hand;
    std::string session;             ///< Empty if not given.
    std::vector<std::string> files;  ///< One per column, relative to `folder` unless absolute.
    std::vector<std::string> cells;  ///< One for each of `names`.
    std::uint32_t hand_index = 0;    ///< From 0, in the order of first rows.
    std::uint32_t person_index = 0;  ///< The same. A hand with no person counts as one.

    /// What a score file calls the row.
    std::string key() const;
  };

  /// Reads a CSV file, a folder's manifest.csv, or a folder with a subfolder of `pictures` per hand.
  /// Throws `Error`, naming the line where there is one, if it is unreadable, ambiguous or too long.
  static Manifest read(const std::filesystem::path& file, PictureKind pictures = {});

  /// Where a column is in `names`, however its name is spelled. Throws `Error` if there are two.
  std::optional<std::size_t> index_of(std::string_view name) const;
  std::filesystem::path path_of(const Row& row, std::size_t column) const {
    return folder / row.files[column];
  }
  Error fault(std::size_t line, std::string_view cause, ErrorCode code = ErrorCode::invalid_manifest) const;
  /// Throws `Error` past `kMaxManifestRows`.
  void add(Row row);

  std::filesystem::path file;
  std::filesystem::path folder;
  std::vector<std::string> names;  ///< Of every named column, in lower case with underscores.
  std::vector<Column> columns;     ///< Those with captures: one trait, or the palm and then the veins.
  std::vector<Row> rows;
  std::size_t hands = 0;
  std::size_t people = 0;
};

/// Such as "palm" or "vein_crop".
std::string column_name_of(PictureKind kind);

}  // namespace thenar
