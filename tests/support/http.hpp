#pragma once

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include <array>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace thenar::test {

struct FormField {
  std::string name;
  std::string value;
  std::string file_name;
};

/// The text of a request: a POST carries its fields as a multipart form, any other in its query.
inline std::string http_request(std::string_view method, std::string_view path, std::string_view token,
                                const std::vector<FormField>& fields = {}) {
  constexpr std::string_view kBoundary = "0f4c1b7e9a2d";
  std::string query;
  std::string body;
  for (const auto& [name, value, file_name] : fields) {
    if (method == "POST") {
      body += fmt::format("--{}\r\nContent-Disposition: form-data; name=\"{}\"{}\r\n\r\n{}\r\n", kBoundary,
                          name, file_name.empty() ? "" : "; filename=\"" + file_name + '"', value);
      continue;
    }
    query += (query.empty() ? '?' : '&') + name + '=';
    for (const unsigned char letter : value) query += fmt::format("%{:02X}", letter);
  }
  if (!body.empty()) body += fmt::format("--{}--\r\n", kBoundary);
  return fmt::format(
      "{} {}{} HTTP/1.1\r\nHost: localhost\r\n{}Content-Type: multipart/form-data; boundary={}\r\n"
      "Content-Length: {}\r\n\r\n{}",
      method, path, query, token.empty() ? "" : fmt::format("Authorization: Bearer {}\r\n", token), kBoundary,
      body.size(), body);
}

struct HttpReply {
  int status = 0;  ///< 0 if the connection ended before the reply did.
  std::string head;
  std::string body;

  nlohmann::json json() const { return nlohmann::json::parse(body); }
  /// Spelled as the server spells it; empty if there is none.
  std::string header(std::string_view name) const {
    const std::size_t at = head.find(fmt::format("\r\n{}: ", name));
    if (at == std::string::npos) return "";
    const std::size_t start = at + name.size() + 4;
    return head.substr(start, head.find('\r', start) - start);
  }
};

/// A connection to a port on loopback. It can send any bytes, so that tests can be slow or wrong on purpose.
class HttpConnection {
 public:
  explicit HttpConnection(int port) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    const sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    const timeval patience = {.tv_sec = 60};
    const int yes = 1;
    setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
    // A refused connection shows as a reply with status 0.
    if (connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0)
      shutdown(socket_, SHUT_RDWR);
  }
  HttpConnection(const HttpConnection&) = delete;
  HttpConnection& operator=(const HttpConnection&) = delete;
  ~HttpConnection() { close(socket_); }

  bool send(std::string_view bytes) const {
    return ::send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
  }

  HttpReply receive() try {
    HttpReply reply{.head = take_through("\r\n\r\n")};
    if (reply.header("Transfer-Encoding") == "chunked") {
      for (std::size_t size = 1; size > 0; take(2))
        reply.body += take(size = std::stoul(take_through("\r\n"), nullptr, 16));
    } else {
      reply.body = take(std::stoul('0' + reply.header("Content-Length")));
    }
    reply.status = std::stoi(reply.head.substr(reply.head.find(' ')));
    return reply;
  } catch (const std::system_error&) {
    return {};
  }

  HttpReply ask(std::string_view request) { return send(request) ? receive() : HttpReply{}; }

 private:
  void read_more() {
    std::array<char, 1 << 14> bytes;
    const ssize_t count = recv(socket_, bytes.data(), bytes.size(), 0);
    if (count <= 0) throw std::system_error(errno, std::generic_category());
    unread_.append(bytes.data(), count);
  }

  std::string take(std::size_t count) {
    while (unread_.size() < count) read_more();
    std::string taken = unread_.substr(0, count);
    unread_.erase(0, count);
    return taken;
  }

  std::string take_through(std::string_view end) {
    while (unread_.find(end) == std::string::npos) read_more();
    return take(unread_.find(end) + end.size());
  }

  int socket_;
  std::string unread_;
};

}  // namespace thenar::test
