#pragma once

#include <fstream>

#include "evaluate/pairing.hpp"
#include "manifest/header.hpp"

namespace thenar {

/// Another method's score file, read piece by piece. It needs the columns score, probe_key and bio_ref_key.
/// Every fault throws `Error`, naming the line where there is one.
class ScoreImport {
 public:
  /// Opens the file and finds its header.
  explicit ScoreImport(std::filesystem::path file);

  /// Hands over each pair that `pairing` has, one at a time, and passes over the manifest's other pairs.
  /// Returns whether it found every pair once, or in a symmetric pairing once in each order. Call it once.
  bool read(const Pairing& pairing, const EvaluationProgress& progress,
            const std::function<void(const Pair&)>& take);

  const std::filesystem::path& file() const { return file_; }

 private:
  struct Piece {
    std::string text;  // Whole lines.
    std::size_t lines_before = 0;
  };
  class Parser;

  Piece next_piece();
  Error fault(std::size_t line, std::string_view cause, ErrorCode code = ErrorCode::invalid_argument) const;

  std::filesystem::path file_;
  std::ifstream stream_;
  std::string unfinished_line_;
  std::size_t lines_ = 0;
  std::uint64_t bytes_ = 0;
  Piece first_;
  Header header_;
};

}  // namespace thenar
