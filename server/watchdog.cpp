#include "server/watchdog.hpp"

#include <sys/socket.h>

#include <algorithm>

#include "server/limits.hpp"

namespace thenar::server {

using namespace std::chrono_literals;

Watchdog::Watchdog(std::chrono::seconds patience)
    : patience_(patience), patrol_([this](const std::stop_token& stop) { patrol(stop); }) {}

void Watchdog::opened(int socket) {
  const std::scoped_lock lock(mutex_);
  if (watched_.size() >= kMaxConnections) make_room();
  watched_[socket] = {};
}

void Watchdog::closed(int socket) {
  const std::scoped_lock lock(mutex_);
  watched_.erase(socket);
}

void Watchdog::enter(int socket, Phase phase) {
  const std::scoped_lock lock(mutex_);
  Watched& one = watched_[socket];
  one = {phase, Clock::now(), one.cut_off};
}

std::size_t Watchdog::connections() {
  const std::scoped_lock lock(mutex_);
  return watched_.size();
}

void Watchdog::await_idle() {
  const auto is_idle = [](const auto& entry) { return entry.second.phase == Phase::idle; };
  for (std::unique_lock lock(mutex_); !std::ranges::all_of(watched_, is_idle);) pause_.wait_for(lock, 5ms);
}

void Watchdog::make_room() {
  const auto oldest = std::ranges::min_element(watched_, {}, [](const auto& entry) {
    return std::pair(entry.second.cut_off || entry.second.phase != Phase::idle, entry.second.since);
  });
  if (oldest->second.phase != Phase::idle) return;
  shutdown(oldest->first, SHUT_RDWR);
  oldest->second.cut_off = true;
}

void Watchdog::patrol(const std::stop_token& stop) {
  for (std::unique_lock lock(mutex_); !stop.stop_requested();) {
    for (auto& [socket, one] : watched_) {
      // An exchange ends a late body itself, with a 408, at most a second after its time.
      const auto grace = one.phase == Phase::receiving ? 3s : 0s;
      if (one.phase == Phase::working || Clock::now() < one.since + patience_ + grace) continue;
      shutdown(socket, SHUT_RDWR);
      one.cut_off = true;
    }
    pause_.wait_for(lock, stop, 500ms, [] { return false; });
  }
}

}  // namespace thenar::server
