#include "experiments/baseline.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "score/fusion.hpp"
#include "thenar/compare.hpp"

namespace thenar::papers {
namespace {

struct Attempt {
  const Claim* claim;
  float* score;
};

// Preparing a probe costs many comparisons, so all the attempts of one row are scored together.
std::vector<Score> scores_by(const Templates& templates, std::size_t row, std::span<const Attempt> attempts) {
  std::vector<Score> scores(attempts.size());
  if (!templates[row]) return scores;
  const Probe probe(*templates[row]);
  for (std::size_t nth = 0; nth < attempts.size(); ++nth) {
    std::vector<Template> enrolled;
    for (const int own : all_rows({attempts[nth].claim->references, attempts[nth].claim->filter_rows})) {
      if (templates[own]) enrolled.push_back(*templates[own]);
    }
    if (!enrolled.empty()) scores[nth] = best_of(probe.scores(enrolled));
  }
  return scores;
}

}  // namespace

Trial rescored_by_default_engine(Trial trial, std::span<const Templates> traits) {
  std::vector<std::vector<Attempt>> attempts(traits.front().size());
  for (Claim& claim : trial.claims) {
    for (Claim::Probes* probes : {&claim.genuine, &claim.impostor}) {
      for (std::size_t i = 0; i < probes->rows.size(); ++i)
        attempts[probes->rows[i]].push_back({&claim, &probes->scores[i]});
    }
  }
  in_parallel(attempts.size(), [&](std::size_t row) {
    if (attempts[row].empty()) return;
    std::vector<Score> scores = scores_by(traits.front(), row, attempts[row]);
    if (traits.size() == 2)
      std::ranges::transform(scores, scores_by(traits.back(), row, attempts[row]), scores.begin(), fuse);
    for (std::size_t nth = 0; nth < scores.size(); ++nth)
      *attempts[row][nth].score = static_cast<float>(scores[nth].value);
  });
  trial.threshold = threshold_for(kDefaultFmr).value;
  return trial;
}

}  // namespace thenar::papers
