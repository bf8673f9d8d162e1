#include "evaluate/assessment.hpp"

#include <algorithm>
#include <cmath>

#include "base/file.hpp"
#include "base/parallel.hpp"
#include "evaluate/report/page.hpp"
#include "evaluate/score_file.hpp"

namespace thenar {
namespace {

namespace fs = std::filesystem;

void write(OutputFile& file, std::string_view text) { file.write(std::as_bytes(std::span(text))); }

void check_nothing_is_overwritten(const Manifest& manifest, const EvaluationOptions& options) {
  std::vector<fs::path> taken = options.against;
  taken.push_back(manifest.file);
  for (const fs::path& output : {options.scores_file, options.report_file}) {
    if (output.empty()) continue;
    std::error_code absent;
    const auto is_output = [&](const fs::path& file) { return equivalent(file, output, absent); };
    // The other output need not exist yet either.
    const auto resolved = [&](const fs::path& file) {
      const fs::path found = weakly_canonical(absolute(file, absent), absent);
      return found.empty() ? file : found;
    };
    bool clashes = std::ranges::any_of(
        taken, [&](const fs::path& file) { return is_output(file) || resolved(file) == resolved(output); });
    for (std::size_t column = 0; column < manifest.columns.size() && exists(output, absent); ++column) {
      clashes |= std::ranges::any_of(
          manifest.rows, [&](const auto& row) { return is_output(manifest.path_of(row, column)); });
    }
    if (clashes) {
      throw fault_in(output.string(), 0,
                     "the evaluation already uses this file and would overwrite it; give another",
                     ErrorCode::invalid_argument);
    }
    taken.push_back(output);
  }
}

std::vector<Evaluation::ByReason> count_by_reason(const std::vector<RefusedRow>& refusals) {
  std::vector<Evaluation::ByReason> counts;
  for (const RefusedRow& row : refusals) {
    const auto known = std::ranges::find(counts, row.refusal.reason, &Evaluation::ByReason::reason);
    ++(known == counts.end() ? counts.emplace_back(Evaluation::ByReason{row.refusal.reason}) : *known).rows;
  }
  std::ranges::sort(counts, {}, [](const auto& count) {
    return std::pair(-static_cast<std::int64_t>(count.rows), count.reason);
  });
  return counts;
}

void write_plots(const fs::path& folder, const std::vector<report::Figure>& figures) {
  for (const auto& [name, svg] : figures) {
    OutputFile file(folder / name);
    write(file, svg);
    file.commit();
  }
}

}  // namespace

Assessment::Assessment(const Manifest& manifest, const EvaluationOptions& options)
    : options_(options), groups_(Groups::by(manifest, options.by)) {
  check_nothing_is_overwritten(manifest, options);
  for (const fs::path& file : options.against) imports_.emplace_back(file);
  if (!options.plots_folder.empty()) make_folder(options.plots_folder);
  if (!options.scores_file.empty()) scores_file_.emplace(options.scores_file);
  if (!options.report_file.empty()) report_file_.emplace(options.report_file);
}

void Assessment::compare(const Pairing& pairing, const Method& method, Tally& tally) {
  struct Outcome {
    std::vector<double> scores;
    std::string lines;
  };
  const ScoreLines lines(pairing);
  if (scores_file_) write(*scores_file_, ScoreLines::kHeader);
  const std::uint64_t pairs = pairing.pairs();
  std::uint64_t compared = 0;
  make_in_parallel_take_in_order(
      pairing.probes().size(),
      [&](std::size_t nth) {
        Outcome outcome{method.scores_of(nth)};
        if (outcome.scores.size() != pairing.references_of(nth) ||
            !std::ranges::all_of(outcome.scores, [&](double score) {
              return std::isfinite(score) || (!method.scale.calibrated && std::isnan(score));
            }))
          throw std::logic_error(method.name + " did not give a finite score for each reference");
        if (scores_file_) outcome.lines = lines.format(nth, outcome.scores);
        return outcome;
      },
      [&](std::uint32_t probe, Outcome&& outcome) {
        for (std::uint32_t nth = 0; nth < outcome.scores.size(); ++nth)
          if (!std::isnan(outcome.scores[nth])) tally.add({probe, nth, outcome.scores[nth]});
        if (scores_file_) write(*scores_file_, outcome.lines);
        compared += outcome.scores.size();
        if (options_.progress) options_.progress(EvaluationStage::comparing, compared, pairs);
      });
  if (scores_file_) scores_file_->commit();
}

Evaluation Assessment::run(const Pairing& pairing, std::vector<RefusedRow> refusals, const Method& method) {
  struct Other {
    std::string name;
    Tally tally;
    bool same_pairs = false;
  };
  // Read first, so that a fault in one is found before the comparisons.
  std::list<Other> others;
  for (ScoreImport& source : imports_) {
    Other& other = others.emplace_back(Other{source.file().string(), {pairing, {}}});
    other.same_pairs =
        source.read(pairing, options_.progress, [&](const Pair& pair) { other.tally.add(pair); });
  }
  Tally tally(pairing, method.scale, groups_);
  compare(pairing, method, tally);

  Evaluation evaluation{tally.rates()};
  evaluation.refused_by_reason = count_by_reason(refusals);
  evaluation.refused = std::move(refusals);
  evaluation.first_session = pairing.roles().first_session;
  evaluation.threshold = method.scale.threshold;
  evaluation.groups = tally.rates_by_group();
  std::vector<report::Curve> curves = {{method.name, tally.trade_off()}};
  for (Other& other : others) {
    OtherRates& rates = evaluation.others.emplace_back(other.tally.rates_against(tally, evaluation));
    rates.name = other.name;
    rates.same_pairs = other.same_pairs;
    curves.push_back({other.name, other.tally.trade_off()});
  }
  const auto suspects =
      method.scale.calibrated ? suspect_labels(pairing, tally.standings()) : std::vector<Suspect>();
  for (const Suspect& suspect : suspects) evaluation.suspected_labels.push_back(suspect.label);

  if (!report_file_ && options_.plots_folder.empty()) return evaluation;
  const auto figures = report::draw_figures(evaluation, curves, method.scale);
  if (!options_.plots_folder.empty()) write_plots(options_.plots_folder, figures);
  if (report_file_) {
    write(*report_file_,
          report::page({evaluation, options_, pairing, method, tally.standings(), suspects, figures}));
    report_file_->commit();
  }
  return evaluation;
}

}  // namespace thenar
