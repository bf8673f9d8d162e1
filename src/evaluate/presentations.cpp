#include "evaluate/presentations.hpp"

#include "base/in_order.hpp"

namespace thenar {
namespace {

struct RowOutcome {
  std::vector<Template> templates;
  std::optional<RefusedRow> refusal;
  std::optional<Error> error;  // Held until its turn, so that the first faulty line is the one reported.
};

RowOutcome read_row(const Manifest& manifest, const Manifest::Row& row) {
  RowOutcome outcome;
  try {
    for (std::size_t column = 0; column < manifest.columns.size(); ++column) {
      const auto file = manifest.path_of(row, column);
      const auto made =
          Template::from_file(file, manifest.columns[column].trait, manifest.columns[column].framing);
      if (made) outcome.templates.push_back(*made);
      if (!made && !outcome.refusal) outcome.refusal = {row.line, file, made.refusal()};
    }
  } catch (const Error& error) {
    outcome.error = manifest.fault(row.line, error.what(), error.code());
  }
  return outcome;
}

}  // namespace

Presentations read_presentations(const Manifest& manifest, const std::function<void(std::size_t)>& progress) {
  Presentations presentations;
  presentations.templates.resize(manifest.rows.size());
  make_in_parallel_take_in_order(
      manifest.rows.size(), [&](std::size_t row) { return read_row(manifest, manifest.rows[row]); },
      [&](std::size_t row, RowOutcome outcome) {
        if (outcome.error) throw Error(*outcome.error);
        if (outcome.refusal) {
          presentations.refused_rows.push_back(row);
          presentations.refusals.push_back(*outcome.refusal);
        } else {
          presentations.templates[row] = std::move(outcome.templates);
        }
        progress(row + 1);
      });
  return presentations;
}

}  // namespace thenar
