#pragma once

#include <string>

namespace thenar::server {

/// A socket that is listening.
class Listener {
 public:
  /// From HOST:PORT, where an IPv6 host is in brackets and port 0 picks a free one. Throws `Error` if that
  /// fails or, before anything is bound, if the host is not loopback and `beyond_loopback` is false.
  Listener(const std::string& address, bool beyond_loopback);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  int socket() const { return socket_; }
  /// HOST:PORT as a browser would reach it.
  const std::string& authority() const { return authority_; }

 private:
  int socket_ = -1;
  std::string authority_;
};

}  // namespace thenar::server
