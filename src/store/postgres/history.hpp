#pragma once

#include <mutex>

#include "store/store.hpp"

namespace thenar::store::postgres {

/// Notices that a database has lost commits which this process saw, as it does when it is restored or fails
/// over to a replica that was behind. Its versions are then used again, but each commit's random stamp is
/// not. Safe to share between threads.
class History {
 public:
  struct Point {
    Version version = 0;
    std::int64_t stamp = 0;
    std::int64_t era = 0;

    bool operator==(const Point&) const = default;
  };

  /// The newest commit seen so far.
  Point last() const;

  /// The era of a snapshot whose latest commit is `seen`. `before` is what `last` gave before the snapshot
  /// was taken, and `stamp_at` reads from it. Nothing if the era changed meanwhile, so that it may be of
  /// either.
  std::optional<std::int64_t> era_of(Point seen, const Point& before,
                                     const std::function<std::int64_t(Version)>& stamp_at);

 private:
  mutable std::mutex mutex_;
  Point last_;
};

}  // namespace thenar::store::postgres
