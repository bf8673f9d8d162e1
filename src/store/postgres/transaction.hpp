#pragma once

#include "store/postgres/connection.hpp"
#include "store/postgres/history.hpp"

namespace thenar::store::postgres {

/// Throws `Error` unless this release knows the format.
void check_format(const Address& address, std::int64_t format);

/// Each of these is null, and must be tried again, if `history` cannot place it.
std::unique_ptr<Snapshot> begin_reading(const std::shared_ptr<Connection>& connection, History& history,
                                        const Expected& expected);
std::unique_ptr<Transaction> begin_writing(const std::shared_ptr<Connection>& connection, History& history,
                                           const Expected& expected);

/// Whether the schema holds anything at all.
bool is_taken(Connection& connection);

/// A transaction that has made the tables, or null if the schema is taken.
std::unique_ptr<Transaction> begin_creating(const std::shared_ptr<Connection>& connection);

/// Ends the session that holds the writers' lock if it is waiting for a client that has fallen silent. The
/// server does so itself between statements, but not in the middle of one, or of a batch.
void evict_stalled_writer(Connection& connection);

}  // namespace thenar::store::postgres
