#pragma once

#include <mutex>
#include <vector>

#include "gallery/record.hpp"
#include "thenar/score.hpp"

namespace thenar::gallery {

/// How many other people a probe is also scored against.
inline constexpr std::size_t kCohortSize = 64;

class View;

/// Those people, with a code of one trait for each.
struct Cohort {
  static Cohort in(const View& view, Trait trait);

  store::Version version = 0;  ///< Of the gallery.
  std::int64_t era = 0;
  std::vector<std::string> ids;
  std::vector<elastic::Code> codes;
};

/// Spares reading the cohort again until the gallery changes. Safe to share between threads.
class CohortCache {
 public:
  /// `view` must hold no change that is yet to be committed.
  std::shared_ptr<const Cohort> of(const View& view, Trait trait);

 private:
  std::mutex mutex_;
  std::array<std::shared_ptr<const Cohort>, kTraits.size()> latest_;
};

/// A score, less what the same probe's scores against other people show that it would get from anyone:
/// scratches or a fixed pattern are in every capture of a sensor. Never higher than it was.
Score discounted(Score score, std::vector<Score> cohort);

}  // namespace thenar::gallery
