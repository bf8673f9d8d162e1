#pragma once

#include "gallery/content.hpp"
#include "gallery/judge.hpp"

namespace thenar::gallery {

/// Whether one of `held` has the very same region.
bool holds(std::span<const Template> held, const Template& sample);

/// A request to enrol one hand. The long search is made first, with no lock; under the lock it remains only
/// to search whoever has been written since. So racing enrolments wait little, and cannot both win.
class Application {
 public:
  /// Throws `Error` for a bad id or no samples.
  Application(std::string_view id, std::span<const Template> samples, bool allow_duplicate);

  /// The outcome, if it is known without writing: a refusal, or that every sample is held already.
  std::optional<Result<Enrollment>> screen(Gallery::Content& gallery, EnrollAs as, Effort effort);

  /// The version of the gallery that `screen` searched.
  store::Version screened() const { return screened_; }

  struct Change {
    Record record;
    int added = 0;
  };
  /// What to write, given a transaction and an index that starts no later than `screened`.
  Result<Change> decide(const View& view, Index& recent, EnrollAs as) const;

 private:
  std::optional<Refusal> inconsistency(Judge& judge) const;
  std::optional<Refusal> duplication(Judge& judge, const Index::Moment& index, Effort effort,
                                     store::Version after) const;
  bool shows(Judge& judge, const Record& person, int hand) const;
  Result<int> choose_hand(Judge& judge, const Record& person, EnrollAs as) const;

  std::string id_;
  bool allow_duplicate_;
  bool too_many_ = false;
  std::vector<Probe> probes_;
  std::vector<Sample> samples_;  // One for each probe.
  store::Version screened_ = 0;
  std::int64_t screened_era_ = 0;
  std::size_t people_ = 0;
};

}  // namespace thenar::gallery
