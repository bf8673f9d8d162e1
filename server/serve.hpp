#pragma once

#include "thenar/access.hpp"

namespace thenar::server {

inline constexpr std::string_view kDefaultAddress = "127.0.0.1:8420";

struct Settings {
  std::string address{kDefaultAddress};
  std::string certificate_file;
  std::string certificate_key_file;
  bool behind_tls_proxy = false;
  double fmr = kDefaultFmr;
  /// For a client to send its headers, again for its body, and again to take a reply.
  int request_seconds = 30;
  AccessPolicy policy;
};

/// Where a browser signs in with a code. The code is in the fragment, which no proxy sees or logs.
std::string console_link(std::string_view url, std::string_view code);

/// Serves until SIGTERM or SIGINT, and then finishes the requests in flight. Call it before the process has
/// other threads. `open` is called only once the settings have passed and the address is taken. `announce`
/// gets the server's URL, and a link to the console if no operator's token is in force.
void serve(
    const Settings& settings, const std::function<Gallery()>& open,
    const std::function<void(const std::string& url, const std::optional<std::string>& link)>& announce);

}  // namespace thenar::server
