#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "thenar/capture.hpp"
#include "thenar/result.hpp"

namespace thenar {

/// A list of presentations of hands.
struct Manifest {
  struct Column {
    Trait trait;
    Framing framing;
  };
  struct Row {
    std::size_t line = 0;
    std::string hand;
    std::string session;             ///< Empty if not given.
    std::vector<std::string> files;  ///< One per column, relative to the manifest unless absolute.
  };

  /// Throws `Error`, naming the line where there is one, if the file is unreadable, ambiguous or too long.
  static Manifest read(const std::filesystem::path& file);

  std::filesystem::path path_of(const Row& row, std::size_t column) const {
    return file.parent_path() / row.files[column];
  }
  Error fault(std::size_t line, std::string_view cause, ErrorCode code = ErrorCode::invalid_manifest) const;

  std::filesystem::path file;
  std::vector<Column> columns;  ///< One trait, or the palm and then the veins.
  std::vector<Row> rows;
};

}  // namespace thenar
