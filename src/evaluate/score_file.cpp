#include "evaluate/score_file.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <cmath>

#include "table/delimited.hpp"

namespace thenar {

ScoreLines::ScoreLines(const Pairing& pairing) {
  const auto& rows = pairing.manifest().rows;
  for (const Pairing::Side& side : pairing.probes())
    probes_.push_back({csv_cell(rows[side.row()].hand), csv_cell(rows[side.row()].key())});
  for (const Pairing::Side& side : pairing.references())
    references_.push_back({csv_cell(rows[side.row()].hand), csv_cell(pairing.key_of(side))});
}

std::string ScoreLines::format(std::size_t nth_probe, std::span<const double> scores) const {
  const Cells& probe = probes_[nth_probe];
  fmt::memory_buffer lines;
  for (std::size_t nth = 0; nth < scores.size(); ++nth) {
    if (std::isnan(scores[nth])) continue;
    const Cells& reference = references_[nth];
    fmt::format_to(fmt::appender(lines), FMT_COMPILE("{},{},{},{},{}\n"), probe.subject, reference.subject,
                   scores[nth], probe.key, reference.key);
  }
  return fmt::to_string(lines);
}

}  // namespace thenar
