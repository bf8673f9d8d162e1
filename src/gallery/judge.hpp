#pragma once

#include <map>

#include "gallery/index.hpp"

namespace thenar::gallery {

/// Scores probes against the people of one view, less what the view's other people show to be the sensor's
/// doing. The view and the probes must outlive it. For one thread at a time.
class Judge {
 public:
  explicit Judge(const View& view) : view_(view) {}

  const View& view() const { return view_; }

  /// Against samples of one trait of one hand, which is or will be enrolled under `id`.
  Score score(const Probe& probe, std::span<const elastic::Code> codes, std::string_view id);

  struct Verdict {
    Comparison comparison;
    std::optional<Trait> missing;
  };
  /// Of a presentation, one probe per trait, against the better of a person's hands.
  Verdict verdict(std::span<const Probe> presented, const Record& person, Score threshold);

  /// The people other than `id`, written after a version, whom any one of `samples` would identify.
  std::vector<Candidate> rivals(std::span<const Probe> samples, std::string_view id, Score threshold,
                                const Index::Moment& index, Effort effort, store::Version after);

  struct Bystander {
    std::string id;
    Score score;
  };
  /// Scored once for each probe.
  const std::vector<Bystander>& cohort_of(const Probe& probe);

 private:
  Score likeness(std::span<const Probe> samples, const Record& person);

  const View& view_;
  std::map<const Probe*, std::vector<Bystander>> cohorts_;
};

}  // namespace thenar::gallery
