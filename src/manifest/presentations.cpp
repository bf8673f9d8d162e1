#include "manifest/presentations.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "base/parallel.hpp"

namespace thenar {
namespace {

struct RowOutcome {
  std::optional<RefusedRow> refusal;
  std::optional<Error> error;  // Held until its turn, so that the first faulty line is the one reported.
};

RowOutcome read_row(const Manifest& manifest, std::size_t row, const RowReader& read) try {
  return {read(row)};
} catch (const Error& error) {
  return {std::nullopt, manifest.fault(manifest.rows[row].line, error.what(), error.code())};
}

// `templates` is left empty if a capture is refused.
std::optional<RefusedRow> read_templates(const Manifest& manifest, const Manifest::Row& row,
                                         std::vector<Template>& templates) {
  std::optional<RefusedRow> refusal;
  for (std::size_t column = 0; column < manifest.columns.size(); ++column) {
    const auto file = manifest.path_of(row, column);
    const auto made =
        Template::from_file(file, manifest.columns[column].trait, manifest.columns[column].framing);
    if (made) templates.push_back(*made);
    if (!made && !refusal) refusal = {row.line, file, made.refusal()};
  }
  if (refusal) templates.clear();
  return refusal;
}

bool looks_readable(const std::filesystem::path& file) {
  std::error_code not_regular;
  return access(file.c_str(), R_OK) == 0 && !is_directory(file, not_regular) &&
         file_size(file, not_regular) != 0;
}

}  // namespace

void check_files(const Manifest& manifest) {
  std::vector<const Manifest::Row*> faulty;
  for (const Manifest::Row& row : manifest.rows) {
    bool readable = true;
    for (std::size_t column = 0; column < row.files.size(); ++column)
      readable = readable && looks_readable(manifest.path_of(row, column));
    if (!readable) faulty.push_back(&row);
  }
  if (faulty.empty()) return;
  // Reading it gives the cause in the same words as anywhere else.
  std::vector<Template> unused;
  const auto read = [&](std::size_t row) { return read_templates(manifest, manifest.rows[row], unused); };
  const auto error = read_row(manifest, faulty.front() - manifest.rows.data(), read).error;
  if (!error) return;
  throw Error(error->code(), faulty.size() == 1 ? error->what()
                                                : fmt::format("{} ({} rows have a file that cannot be read)",
                                                              error->what(), faulty.size()));
}

RowRefusals read_rows(const Manifest& manifest, const EvaluationProgress& progress, const RowReader& read) {
  check_files(manifest);
  const std::size_t rows = manifest.rows.size();
  RowRefusals all;
  make_in_parallel_take_in_order(
      rows, [&](std::size_t row) { return read_row(manifest, row, read); },
      [&](std::size_t row, RowOutcome&& outcome) {
        if (outcome.error) throw Error(*outcome.error);
        if (outcome.refusal) all.refusals.push_back(std::move(*outcome.refusal));
        all.refused.push_back(outcome.refusal.has_value());
        if (progress) progress(EvaluationStage::reading, row + 1, rows);
      });
  return all;
}

Presentations read_presentations(const Manifest& manifest, const EvaluationProgress& progress) {
  std::vector<std::vector<Template>> templates(manifest.rows.size());
  return {read_rows(
              manifest, progress,
              [&](std::size_t row) { return read_templates(manifest, manifest.rows[row], templates[row]); }),
          std::move(templates)};
}

}  // namespace thenar
