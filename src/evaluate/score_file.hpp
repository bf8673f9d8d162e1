#pragma once

#include <span>

#include "evaluate/pairing.hpp"

namespace thenar {

/// Pairs' scores as CSV, in the columns that the bob.bio tools read.
class ScoreLines {
 public:
  static constexpr std::string_view kHeader =
      "probe_subject_id,bio_ref_subject_id,score,probe_key,bio_ref_key\n";

  explicit ScoreLines(const Pairing& pairing);

  /// For a probe against the references from the first, less those that score NaN. Safe to call from several
  /// threads.
  std::string format(std::size_t nth_probe, std::span<const double> scores) const;

 private:
  struct Cells {
    std::string subject;
    std::string key;
  };

  std::vector<Cells> probes_;
  std::vector<Cells> references_;
};

}  // namespace thenar
