#pragma once

#include <map>

#include "gallery/index.hpp"

namespace thenar::gallery {

/// Scores queries against the people of one view, less what the view's other people show to be the sensor's
/// doing. The view and the queries must outlive it. For one thread at a time.
class Judge {
 public:
  explicit Judge(const View& view) : view_(view) {}

  const View& view() const { return view_; }

  /// Against samples of one trait of one hand, which is or will be enrolled under `id`.
  Score score(const Query& query, std::span<const elastic::Code> codes, std::string_view id);

  struct Verdict {
    Comparison comparison;
    std::optional<Trait> missing;
  };
  /// Of a presentation, one query per trait, against the better of a person's hands.
  Verdict verdict(std::span<const Query> presented, const Record& person, Score threshold);

  /// The people other than `id`, written after a version, whom any one of `samples` would identify.
  std::vector<Candidate> rivals(std::span<const Query> samples, std::string_view id, Score threshold,
                                const Index& index, Effort effort, store::Version after);

  struct Bystander {
    std::string id;
    Score score;
  };
  /// Scored once for each query.
  const std::vector<Bystander>& cohort_of(const Query& query);

 private:
  Score likeness(std::span<const Query> samples, const Record& person);

  const View& view_;
  std::map<const Query*, std::vector<Bystander>> cohorts_;
};

}  // namespace thenar::gallery
