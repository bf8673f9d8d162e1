#include "store/postgres/history.hpp"

namespace thenar::store::postgres {

History::Point History::last() const {
  const std::scoped_lock lock(mutex_);
  return last_;
}

std::optional<std::int64_t> History::era_of(Point seen, const Point& before,
                                            const std::function<std::int64_t(Version)>& stamp_at) {
  const auto follows = [&](const Point& earlier) {
    if (earlier.version == 0) return true;
    if (seen.version <= earlier.version)
      return seen.version == earlier.version && seen.stamp == earlier.stamp;
    return stamp_at(earlier.version) == earlier.stamp;
  };
  for (;;) {
    const Point newest = last();
    if (newest.era != before.era) return std::nullopt;
    // Another thread may have taken a later snapshot and come here first.
    if (seen.version < newest.version && follows(before)) return newest.era;
    seen.era = newest.era + (follows(newest) ? 0 : 1);
    const std::scoped_lock lock(mutex_);
    if (last_ != newest) continue;
    last_ = seen;
    return seen.era;
  }
}

}  // namespace thenar::store::postgres
