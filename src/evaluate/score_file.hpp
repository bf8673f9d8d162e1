#pragma once

#include <span>

#include "base/file.hpp"
#include "evaluate/pairing.hpp"

namespace thenar {

/// Every pair's score as CSV, in the columns that the bob.bio tools read.
class ScoreFile {
 public:
  ScoreFile(const std::filesystem::path& file, const Manifest& manifest);

  /// The lines for one probe. Safe to call from several threads.
  std::string format(std::size_t probe_row, std::span<const std::size_t> reference_rows,
                     std::span<const Score> scores) const;
  void write(std::string_view lines) { output_.write(std::as_bytes(std::span(lines))); }
  void commit() { output_.commit(); }

 private:
  struct Cells {
    std::string subject;
    std::string key;
  };

  OutputFile output_;
  std::vector<Cells> rows_;
};

}  // namespace thenar
