#include "thenar/evaluate.hpp"

#include <algorithm>

#include "evaluate/assessment.hpp"
#include "manifest/presentations.hpp"
#include "score/fusion.hpp"
#include "template/poses.hpp"

namespace thenar {
namespace {

// The elastic engine, with the references' codes side by side in memory for each trait.
class Engine {
 public:
  Engine(const Presentations& presentations, const Pairing& pairing)
      : presentations_(presentations), pairing_(pairing), codes_(pairing.manifest().columns.size()) {
    for (const Pairing::Side& reference : pairing.references()) {
      for (std::size_t trait = 0; trait < codes_.size(); ++trait) {
        for (const std::size_t row : reference.rows) codes_[trait].push_back(content(row, trait).code);
      }
      starts_.push_back(codes_[0].size());
    }
  }

  std::vector<double> scores_of(std::size_t nth_probe) const {
    std::vector<Score> scores = scores_by(0, nth_probe);
    if (codes_.size() == 2) std::ranges::transform(scores, scores_by(1, nth_probe), scores.begin(), fuse);
    std::vector<double> values(scores.size());
    std::ranges::transform(scores, values.begin(), &Score::value);
    return values;
  }

  std::vector<Thumbnail> pictures_of(std::size_t row) const {
    std::vector<Thumbnail> pictures;
    for (const Template& made : presentations_.templates[row]) {
      const auto& pixels = made.content().region.pixels;
      pictures.push_back({Region::kSide, {pixels.begin(), pixels.end()}});
    }
    return pictures;
  }

 private:
  const Template::Content& content(std::size_t row, std::size_t trait) const {
    return presentations_.templates[row][trait].content();
  }

  std::vector<Score> scores_by(std::size_t trait, std::size_t nth_probe) const {
    const std::size_t count = pairing_.references_of(nth_probe);
    std::vector<Score> scores = Poses(content(pairing_.probes()[nth_probe].row(), trait))
                                    .scores(std::span(codes_[trait]).first(starts_[count]));
    if (scores.size() == count) return scores;
    for (std::size_t nth = 0; nth < count; ++nth)
      scores[nth] = best_of(std::span(scores).subspan(starts_[nth], starts_[nth + 1] - starts_[nth]));
    scores.resize(count);
    return scores;
  }

  const Presentations& presentations_;
  const Pairing& pairing_;
  std::vector<std::vector<elastic::Code>> codes_;
  std::vector<std::size_t> starts_ = {0};  // Of each reference's samples among the codes, and then their end.
};

}  // namespace

Evaluation evaluate(const std::filesystem::path& manifest_file, const EvaluationOptions& options) {
  // Whatever can be found wrong quickly comes before the long work.
  const Score threshold = threshold_for(options.fmr);
  const Manifest manifest = Manifest::read(manifest_file, options.pictures);
  assign_roles(manifest, options.protocol, options.enroll, std::vector<bool>(manifest.rows.size()));
  Assessment assessment(manifest, options);

  const Presentations presentations = read_presentations(manifest, options.progress);
  const Pairing pairing(manifest,
                        assign_roles(manifest, options.protocol, options.enroll, presentations.refused),
                        presentations.refused);
  const Engine engine(presentations, pairing);
  return assessment.run(pairing, presentations.refusals,
                        {.name = "Thenar",
                         .scale = {.calibrated = true, .threshold = threshold.value},
                         .scores_of = std::bind_front(&Engine::scores_of, &engine),
                         .pictures_of = std::bind_front(&Engine::pictures_of, &engine)});
}

}  // namespace thenar
