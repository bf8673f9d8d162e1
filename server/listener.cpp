#include "server/listener.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netdb.h>
#include <unistd.h>

#include <array>
#include <charconv>
#include <memory>
#include <system_error>

#include "thenar/result.hpp"

namespace thenar::server {
namespace {

bool is_loopback(const sockaddr* address) {
  if (address->sa_family == AF_INET6)
    return IN6_IS_ADDR_LOOPBACK(&reinterpret_cast<const sockaddr_in6*>(address)->sin6_addr);
  return ntohl(reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
}

std::string port_of(int socket) {
  sockaddr_storage bound = {};
  socklen_t size = sizeof bound;
  std::array<char, NI_MAXSERV> port{};
  getsockname(socket, reinterpret_cast<sockaddr*>(&bound), &size);
  getnameinfo(reinterpret_cast<sockaddr*>(&bound), size, nullptr, 0, port.data(), port.size(),
              NI_NUMERICSERV);
  return port.data();
}

std::string name_of_this_host() {
  std::array<char, NI_MAXHOST> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

}  // namespace

Listener::Listener(const std::string& address, bool beyond_loopback) {
  const auto failure = [&](std::string_view cause) {
    return Error(ErrorCode::invalid_argument, fmt::format("cannot listen on {}: {}", address, cause));
  };
  const std::size_t colon = address.rfind(':');
  const std::string host = address.substr(0, colon);
  const std::string port = address.substr(colon + 1);
  std::uint16_t number = 0;
  const auto [end, fault] = std::from_chars(port.data(), port.data() + port.size(), number);
  if (colon == std::string::npos || host.empty() || fault != std::errc() || *end != '\0')
    throw failure("give HOST:PORT, such as 127.0.0.1:8420 or [::1]:8420");

  const addrinfo hints = {.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  const std::string bare =
      host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host;
  if (const int status = getaddrinfo(bare.c_str(), port.c_str(), &hints, &found); status != 0)
    throw failure(gai_strerror(status));
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> first(found, freeaddrinfo);
  if (!beyond_loopback && !is_loopback(first->ai_addr)) {
    throw failure(
        "tokens and hands would cross the network in the clear; give --tls-cert and --tls-key, or "
        "--behind-tls-proxy if a proxy provides TLS");
  }

  socket_ = ::socket(first->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
  const int yes = 1;
  if (socket_ < 0 || setsockopt(socket_, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
      bind(socket_, first->ai_addr, first->ai_addrlen) != 0 || listen(socket_, SOMAXCONN) != 0) {
    const std::string cause = std::generic_category().message(errno);
    close(socket_);
    throw failure(cause);
  }
  authority_ =
      fmt::format("{}:{}", bare == "0.0.0.0" || bare == "::" ? name_of_this_host() : host, port_of(socket_));
}

Listener::~Listener() { close(socket_); }

}  // namespace thenar::server
