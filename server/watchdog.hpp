#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

namespace thenar::server {

/// Gives each client a deadline. libmicrohttpd times only silence, which a byte now and then defeats.
/// Connections are known by their sockets, which must stay open from `opened` to `closed`.
class Watchdog {
 public:
  enum class Phase {
    idle,       ///< No request has shown a token, so the connection may be closed to make room.
    receiving,  ///< The body.
    working,    ///< The client waits for the server, so there is no deadline.
    sending,
  };

  explicit Watchdog(std::chrono::seconds patience);

  void opened(int socket);
  void closed(int socket);
  /// Starts the time for a phase. A connection that has been cut off stays so.
  void enter(int socket, Phase phase);

  std::chrono::seconds patience() const { return patience_; }
  std::size_t connections();
  /// Returns when every connection is idle.
  void await_idle();

 private:
  using Clock = std::chrono::steady_clock;
  struct Watched {
    Phase phase = Phase::idle;
    Clock::time_point since = Clock::now();
    bool cut_off = false;
  };

  void patrol(const std::stop_token& stop);
  void make_room();

  std::chrono::seconds patience_;
  std::mutex mutex_;
  std::condition_variable_any pause_;
  std::map<int, Watched> watched_;
  std::jthread patrol_;
};

}  // namespace thenar::server
