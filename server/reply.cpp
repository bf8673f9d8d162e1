#include "server/reply.hpp"

#include <fmt/core.h>
#include <poll.h>

#include <algorithm>
#include <array>

namespace thenar::server {
namespace {

constexpr std::array<std::pair<const char*, const char*>, 6> kStandingHeaders = {{
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; media-src 'self' "
     "blob:; connect-src 'self'; form-action 'none'; base-uri 'none'; frame-ancestors 'none'; "
     "require-trusted-types-for 'script'"},
    {"Cache-Control", "no-store"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "no-referrer"},
    {"Cross-Origin-Opener-Policy", "same-origin"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
}};

struct Stream {
  std::string piece;
  std::function<std::string()> more;
  std::size_t sent = 0;
};

ssize_t read_stream(void* state, std::uint64_t /*position*/, char* buffer, std::size_t room) try {
  auto& stream = *static_cast<Stream*>(state);
  if (stream.sent == stream.piece.size()) {
    stream.piece = stream.more();
    stream.sent = 0;
  }
  if (stream.piece.empty()) return MHD_CONTENT_READER_END_OF_STREAM;
  const std::size_t count = stream.piece.copy(buffer, room, stream.sent);
  stream.sent += count;
  return static_cast<ssize_t>(count);
} catch (const std::exception& error) {
  log_line(error.what());
  // The last chunk is left out, so the client knows that the body is cut short.
  return MHD_CONTENT_READER_END_WITH_ERROR;
}

MHD_Response* body_of(Response& response) {
  if (!response.more)
    return MHD(create_response_from_buffer)(response.body.size(), response.body.data(),
                                            MHD_RESPMEM_MUST_COPY);
  constexpr std::size_t kBlockBytes = 1 << 15;
  return MHD(create_response_from_callback)(MHD_SIZE_UNKNOWN, kBlockBytes, read_stream,
                                            new Stream{std::move(response.body), std::move(response.more)},
                                            [](void* state) { delete static_cast<Stream*>(state); });
}

}  // namespace

MHD_Result queue_reply(MHD_Connection* connection, Response response) {
  const std::unique_ptr<MHD_Response, void (*)(MHD_Response*)> reply(body_of(response),
                                                                     MHD(destroy_response));
  if (!reply) return MHD_NO;
  const auto add = MHD(add_response_header);
  add(reply.get(), "Content-Type", response.type.c_str());
  for (const auto& [name, value] : kStandingHeaders) add(reply.get(), name, value);
  for (const auto& [name, value] : response.headers) add(reply.get(), name.c_str(), value.c_str());
  return MHD(queue_response)(connection, response.status, reply.get());
}

void interrupt_with(MHD_Connection* connection, const Response& response) {
  std::string text = fmt::format(
      "HTTP/1.1 {} {}\r\nConnection: close\r\nContent-Type: {}\r\nContent-Length: {}\r\n", response.status,
      MHD(get_reason_phrase_for)(response.status), response.type, response.body.size());
  for (const auto& [name, value] : response.headers) text += fmt::format("{}: {}\r\n", name, value);
  text += "\r\n" + response.body;
  const auto* tls = MHD(get_connection_info)(connection, MHD_CONNECTION_INFO_GNUTLS_SESSION);
  if (tls == nullptr) {
    send(socket_of(connection), text.data(), text.size(), MSG_NOSIGNAL);
    return;
  }
  using RecordSend = ssize_t (*)(void*, const void*, std::size_t);
  reinterpret_cast<RecordSend>(microhttpd().find("gnutls_record_send"))(tls->tls_session, text.data(),
                                                                        text.size());
}

void linger(MHD_Connection* connection) {
  using Clock = std::chrono::steady_clock;
  constexpr int kSilenceMilliseconds = 500;
  const Clock::time_point end = Clock::now() + std::chrono::seconds(5);
  std::vector<char> discarded(1 << 16);
  pollfd socket = {socket_of(connection), POLLIN};
  while (Clock::now() < end && poll(&socket, 1, kSilenceMilliseconds) > 0 &&
         recv(socket.fd, discarded.data(), discarded.size(), 0) > 0) {
  }
}

}  // namespace thenar::server
