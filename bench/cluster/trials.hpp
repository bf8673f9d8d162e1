#pragma once

#include <cstddef>

/// Three servers on one PostgreSQL of their own. Each trial prints what it saw, and throws if a promise is
/// broken.
namespace thenar::bench {

/// Clients enrol, verify, search and remove while a server is killed, PostgreSQL crashes or restarts, or its
/// connections are cut, in turn, so many times.
void try_faults(int faults);

/// Enrols one hand under two ids on two servers at once, so many times. Then removals, revocations and locks
/// are made on one server and tried on the others.
void try_races(int races);

/// Times a gallery of so many templates against the same one in SQLite.
void race_stores(std::size_t templates);

}  // namespace thenar::bench
