#include "thenar/evaluate.hpp"

#include <algorithm>

#include "base/in_order.hpp"
#include "evaluate/presentations.hpp"
#include "evaluate/score_file.hpp"
#include "evaluate/tally.hpp"
#include "score/fusion.hpp"
#include "template/poses.hpp"

namespace thenar {
namespace {

// The references' codes, side by side in memory for each trait.
class References {
 public:
  References(const Presentations& presentations, std::span<const std::size_t> rows, std::size_t traits)
      : codes_(traits) {
    for (std::size_t trait = 0; trait < traits; ++trait) {
      codes_[trait].reserve(rows.size());
      for (const std::size_t row : rows)
        codes_[trait].push_back(presentations.templates[row][trait].content().code);
    }
  }

  std::vector<Score> scores_of_first(std::size_t count, std::span<const Template> probe) const {
    const auto scores_by = [&](std::size_t trait) {
      return Poses(probe[trait].content()).scores(std::span(codes_[trait]).first(count));
    };
    std::vector<Score> scores = scores_by(0);
    if (codes_.size() == 2) std::ranges::transform(scores, scores_by(1), scores.begin(), fuse);
    return scores;
  }

 private:
  std::vector<std::vector<elastic::Code>> codes_;
};

struct ProbeOutcome {
  std::vector<Score> scores;
  std::string lines;
};

}  // namespace

Evaluation evaluate(const std::filesystem::path& manifest_file, const EvaluationOptions& options) {
  const auto progress = [&](EvaluationStage stage, std::uint64_t done, std::uint64_t total) {
    if (options.progress) options.progress(stage, done, total);
  };
  // Whatever can be found wrong quickly comes before the long work.
  const Score threshold = threshold_for(options.fmr);
  const Manifest manifest = Manifest::read(manifest_file);
  Pairing pairing(manifest, options.protocol);
  std::optional<ScoreFile> score_file;
  if (!options.scores_file.empty()) score_file.emplace(options.scores_file, manifest);

  const std::size_t rows = manifest.rows.size();
  const Presentations presentations =
      read_presentations(manifest, [&](std::size_t done) { progress(EvaluationStage::reading, done, rows); });
  const std::uint64_t genuine_attempts = pairing.genuine_pairs();
  pairing.drop(presentations.refused_rows);

  const References references(presentations, pairing.references(), manifest.columns.size());
  Tally tally(pairing, rows);
  const std::uint64_t pairs = pairing.pairs();
  std::uint64_t compared = 0;
  make_in_parallel_take_in_order(
      pairing.probes().size(),
      [&](std::size_t nth) {
        const std::size_t row = pairing.probes()[nth];
        ProbeOutcome outcome{
            references.scores_of_first(pairing.references_of(nth), presentations.templates[row])};
        if (score_file) outcome.lines = score_file->format(row, pairing.references(), outcome.scores);
        return outcome;
      },
      [&](std::size_t nth, const ProbeOutcome& outcome) {
        tally.add(pairing.probes()[nth], outcome.scores);
        if (score_file) score_file->write(outcome.lines);
        progress(EvaluationStage::comparing, compared += outcome.scores.size(), pairs);
      });
  if (score_file) score_file->commit();

  Evaluation evaluation{.rows = rows,
                        .refused = presentations.refusals,
                        .first_session = pairing.first_session(),
                        .threshold = threshold};
  tally.report(genuine_attempts, evaluation);
  return evaluation;
}

}  // namespace thenar
