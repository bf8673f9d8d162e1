#include "evaluate/score_file.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

#include "table/delimited.hpp"

namespace thenar {

ScoreFile::ScoreFile(const std::filesystem::path& file, const Manifest& manifest) : output_(file) {
  std::error_code absent;
  if (equivalent(file, manifest.file, absent)) {
    throw manifest.fault(0, "the scores would overwrite the manifest; give them another file",
                         ErrorCode::invalid_argument);
  }
  for (const Manifest::Row& row : manifest.rows) {
    rows_.push_back({csv_cell(row.hand), csv_cell(fmt::to_string(fmt::join(row.files, "+")))});
  }
  write("probe_subject_id,bio_ref_subject_id,score,probe_key,bio_ref_key\n");
}

std::string ScoreFile::format(std::size_t probe_row, std::span<const std::size_t> reference_rows,
                              std::span<const Score> scores) const {
  const Cells& probe = rows_[probe_row];
  fmt::memory_buffer lines;
  for (std::size_t nth = 0; nth < scores.size(); ++nth) {
    const Cells& reference = rows_[reference_rows[nth]];
    fmt::format_to(fmt::appender(lines), FMT_COMPILE("{},{},{},{},{}\n"), probe.subject, reference.subject,
                   scores[nth].value, probe.key, reference.key);
  }
  return fmt::to_string(lines);
}

}  // namespace thenar
