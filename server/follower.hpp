#pragma once

#include <atomic>
#include <thread>

#include "thenar/access.hpp"

namespace thenar::server {

/// Keeps the index current and forgets what has expired, so that no request has to, and so learns whether the
/// gallery can be reached. Decisions do not depend on it.
class Follower {
 public:
  Follower(Gallery gallery, Access access);

  bool is_ready() const { return ready_; }
  std::size_t people() const { return people_; }

 private:
  void follow(const std::stop_token& stop);

  Gallery gallery_;
  Access access_;
  std::atomic<bool> ready_ = false;
  std::atomic<std::size_t> people_ = 0;
  std::jthread thread_;
};

}  // namespace thenar::server
