#pragma once

#include <condition_variable>
#include <list>
#include <memory>
#include <mutex>
#include <string>

namespace thenar::server {

/// Lets a few threads work at once. Those that wait are served client by client, so that one client's long
/// queue does not stand before another's single request.
class Turns {
 public:
  explicit Turns(int at_once) : free_(at_once) {}

  /// The turn lasts as long as the result. Throws `Rejection` if none comes within `kMaxWait`.
  std::shared_ptr<void> take(const std::string& client);

 private:
  struct Waiter {
    std::condition_variable woken;
    bool has_turn = false;
  };
  struct Queue {
    std::string client;
    std::list<Waiter*> waiters;
  };

  void wait(std::unique_lock<std::mutex>& lock, const std::string& client);
  void pass_on();

  std::mutex mutex_;
  int free_;
  std::list<Queue> queues_;  // The next to be served first. None is empty.
};

}  // namespace thenar::server
