#pragma once

#include "server/listener.hpp"
#include "server/quota.hpp"
#include "server/service.hpp"
#include "server/turns.hpp"

struct MHD_Daemon;

namespace thenar::server {

/// Both in PEM; both empty for plain HTTP.
struct Certificate {
  std::string chain;
  std::string key;
};

/// Answers HTTP on a listener, with a thread for each connection, until it is destroyed. That stops
/// accepting, and waits for the requests in flight.
class Daemon {
 public:
  /// At most `threads` pictures are worked on at once. Throws `Error` if the certificate cannot be used.
  Daemon(Service& service, const Listener& listener, Certificate certificate, int threads);
  Daemon(const Daemon&) = delete;
  Daemon& operator=(const Daemon&) = delete;
  ~Daemon();

 private:
  friend class Exchange;

  Service& service_;
  Certificate certificate_;
  Quota quota_;
  // Apart, so that no kind of work can hold up another. Together they bound the database's connections.
  Turns captures_;
  Turns chores_{4};
  Turns tokens_{4};
  std::atomic<bool> stopping_ = false;
  MHD_Daemon* daemon_ = nullptr;
};

}  // namespace thenar::server
