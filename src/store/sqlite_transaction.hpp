#pragma once

#include "store/sqlite.hpp"
#include "store/store.hpp"

namespace thenar::store {

/// Whoever lent the connection rolls back what is left open when it comes back.
std::unique_ptr<Snapshot> begin_reading(std::shared_ptr<sqlite::Connection> connection);
std::unique_ptr<Transaction> begin_writing(std::shared_ptr<sqlite::Connection> connection);

}  // namespace thenar::store
