#include "store/postgres/pool.hpp"

#include <algorithm>
#include <thread>

namespace thenar::store::postgres {

void Pool::lend(const std::function<void(const Loan&)>& begin) {
  if (auto kept = reserve()) {
    try {
      return begin(as_loan(std::move(kept)));
    } catch (const Failure& failure) {
      if (failure.is_lock_timeout()) throw;
    }
    // Whatever ended that one has most likely ended the others.
    close_idle();
    reserve();
  }
  std::unique_ptr<Connection> made;
  try {
    made = std::make_unique<Connection>(address_);
  } catch (...) {
    give_back(nullptr);
    throw;
  }
  begin(as_loan(std::move(made)));
}

// Waits for a place among the connections in use, and takes an idle one if there is any.
std::unique_ptr<Connection> Pool::reserve() {
  // A search holds its connection while it computes, so every core needs one, and others wait for the disk.
  static const unsigned most = 8 + std::thread::hardware_concurrency();
  std::unique_lock lock(mutex_);
  if (!returned_.wait_for(lock, address_.for_a_lock(), [&] { return lent_ < most; }))
    throw Failure(address_, "all of this process's connections are busy; try again");
  ++lent_;
  if (idle_.empty()) return nullptr;
  auto connection = std::move(idle_.back());
  idle_.pop_back();
  return connection;
}

Pool::Loan Pool::as_loan(std::unique_ptr<Connection> connection) {
  connection->allow(address_.patience);
  return {connection.release(), [this](Connection* lent) { give_back(std::unique_ptr<Connection>(lent)); }};
}

void Pool::give_back(std::unique_ptr<Connection> connection) {
  const std::scoped_lock lock(mutex_);
  --lent_;
  if (connection && connection->is_open()) idle_.push_back(std::move(connection));
  returned_.notify_one();
}

void Pool::close_idle() {
  // Closing may wait, so it happens after the lock is let go.
  std::vector<std::unique_ptr<Connection>> closing;
  const std::scoped_lock lock(mutex_);
  closing.swap(idle_);
}

}  // namespace thenar::store::postgres
