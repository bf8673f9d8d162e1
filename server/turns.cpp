#include "server/turns.hpp"

#include <algorithm>

#include "server/limits.hpp"
#include "server/response.hpp"

namespace thenar::server {

std::shared_ptr<void> Turns::take(const std::string& client) {
  if (std::unique_lock lock(mutex_); free_ > 0) {
    --free_;
  } else {
    wait(lock, client);
  }
  return {nullptr, [this](void*) { pass_on(); }};
}

void Turns::wait(std::unique_lock<std::mutex>& lock, const std::string& client) {
  auto queue = std::ranges::find(queues_, client, &Queue::client);
  if (queue == queues_.end()) queue = queues_.insert(queues_.end(), {client});
  Waiter self;
  const auto place = queue->waiters.insert(queue->waiters.end(), &self);
  if (self.woken.wait_for(lock, kMaxWait, [&] { return self.has_turn; })) return;
  queue->waiters.erase(place);
  if (queue->waiters.empty()) queues_.erase(queue);
  throw busy("the server has more work than it can do");
}

void Turns::pass_on() {
  const std::scoped_lock lock(mutex_);
  if (queues_.empty()) {
    ++free_;
    return;
  }
  std::list<Waiter*>& waiters = queues_.front().waiters;
  waiters.front()->has_turn = true;
  waiters.front()->woken.notify_one();
  waiters.pop_front();
  waiters.empty() ? queues_.pop_front() : queues_.splice(queues_.end(), queues_, queues_.begin());
}

}  // namespace thenar::server
