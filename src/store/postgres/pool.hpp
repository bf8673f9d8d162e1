#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>

#include "store/postgres/connection.hpp"

namespace thenar::store::postgres {

/// Connections that are made as they are needed, up to a limit, and kept. Safe to share between threads.
class Pool {
 public:
  /// It goes back to the pool, unless it has failed, when the last copy ends.
  using Loan = std::shared_ptr<Connection>;

  explicit Pool(const Url& url) : address_(url) {}

  /// Calls `begin` with a connection. One that was kept may have died since, so if that fails, `begin` is
  /// called once more with a new one: it must be safe to repeat.
  void lend(const std::function<void(const Loan&)>& begin);

  const Address& address() const { return address_; }

 private:
  std::unique_ptr<Connection> reserve();
  Loan as_loan(std::unique_ptr<Connection> connection);
  void give_back(std::unique_ptr<Connection> connection);
  void close_idle();

  const Address address_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::vector<std::unique_ptr<Connection>> idle_;
  unsigned lent_ = 0;
};

}  // namespace thenar::store::postgres
