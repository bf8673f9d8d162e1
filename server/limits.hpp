#pragma once

#include <chrono>
#include <cstddef>

/// docs/http.md states these.
namespace thenar::server {

inline constexpr std::size_t kMaxBodyBytes = std::size_t{32} << 20;
inline constexpr std::size_t kMaxHeaderBytes = std::size_t{16} << 10;
/// Twice what the fullest enrolment has.
inline constexpr std::size_t kMaxFields = 140;
/// A route that takes no picture has no use for more.
inline constexpr std::size_t kMaxFormBytes = std::size_t{16} << 10;

/// Past this many, each new connection closes the one that has gone longest without showing a token.
inline constexpr std::size_t kMaxConnections = 512;

struct Share {
  std::size_t requests = 0;
  std::size_t bytes = 0;
};
/// In flight at once. One token has a quarter, so that it cannot crowd out the others.
inline constexpr Share kMaxInFlight = {.requests = 384, .bytes = std::size_t{512} << 20};
inline constexpr Share kMaxInFlightPerToken = {kMaxInFlight.requests / 4, kMaxInFlight.bytes / 4};

/// So much freed memory is kept for later requests, in each of glibc's arenas.
inline constexpr std::size_t kKeptBytes = kMaxBodyBytes;

/// For a turn on a processor or at the database.
inline constexpr std::chrono::seconds kMaxWait{5};

}  // namespace thenar::server
