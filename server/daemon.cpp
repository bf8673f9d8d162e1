#include "server/daemon.hpp"

#include "server/exchange.hpp"

namespace thenar::server {
namespace {

MHD_Result on_request(void* daemon, MHD_Connection* connection, const char* path, const char* method,
                      const char* /*version*/, const char* piece, std::size_t* size, void** state) try {
  if (*state == nullptr) {
    *state = new Exchange(*static_cast<Daemon*>(daemon), connection);
    return static_cast<Exchange*>(*state)->begin(method, path);
  }
  auto& exchange = *static_cast<Exchange*>(*state);
  return *size == 0 ? exchange.answer() : exchange.receive({piece, std::exchange(*size, 0)});
} catch (const std::exception&) {
  // There was no memory even for an error.
  return MHD_NO;
}

void on_request_end(void* /*daemon*/, MHD_Connection* /*connection*/, void** state,
                    MHD_RequestTerminationCode cause) try {
  const std::unique_ptr<Exchange> exchange(static_cast<Exchange*>(std::exchange(*state, nullptr)));
  if (exchange) exchange->end(cause == MHD_REQUEST_TERMINATED_TIMEOUT_REACHED);
} catch (const std::exception& error) {
  log_line(error.what());
}

void on_connection(void* watchdog, MHD_Connection* connection, void** /*state*/,
                   MHD_ConnectionNotificationCode event) {
  const auto notify = event == MHD_CONNECTION_NOTIFY_STARTED ? &Watchdog::opened : &Watchdog::closed;
  (static_cast<Watchdog*>(watchdog)->*notify)(socket_of(connection));
}

}  // namespace

Daemon::Daemon(Service& service, const Listener& listener, Certificate certificate, int threads)
    : service_(service), certificate_(std::move(certificate)), captures_(threads) {
  const auto callback = [](auto* function) { return reinterpret_cast<std::intptr_t>(function); };
  // Room for connections that have been told to close, and have not yet.
  constexpr std::intptr_t kConnections = kMaxConnections * 3 / 2;
  // Half of it is the buffer for reading, which at this size takes an upload in few calls.
  constexpr std::intptr_t kBytesPerConnection = 1 << 17;
  std::vector<MHD_OptionItem> options = {
      {MHD_OPTION_LISTEN_SOCKET, listener.socket()},
      {MHD_OPTION_CONNECTION_LIMIT, kConnections},
      {MHD_OPTION_CONNECTION_MEMORY_LIMIT, kBytesPerConnection},
      {MHD_OPTION_NOTIFY_COMPLETED, callback(on_request_end)},
      {MHD_OPTION_NOTIFY_CONNECTION, callback(on_connection), &service.watchdog}};
  unsigned flags = MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_THREAD_PER_CONNECTION | MHD_USE_ITC;
  const bool uses_tls = !certificate_.chain.empty();
  if (uses_tls) {
    flags |= MHD_USE_TLS;
    static std::string versions = "NORMAL:-VERS-ALL:+VERS-TLS1.3:+VERS-TLS1.2";
    options.insert(options.end(), {{MHD_OPTION_HTTPS_MEM_CERT, 0, certificate_.chain.data()},
                                   {MHD_OPTION_HTTPS_MEM_KEY, 0, certificate_.key.data()},
                                   {MHD_OPTION_HTTPS_PRIORITIES, 0, versions.data()}});
  }
  options.push_back({MHD_OPTION_END});
  daemon_ = MHD(start_daemon)(flags, 0, nullptr, nullptr, on_request, this, MHD_OPTION_ARRAY, options.data(),
                              MHD_OPTION_END);
  if (daemon_ != nullptr) return;
  throw Error(ErrorCode::invalid_argument,
              uses_tls
                  ? "cannot use the certificate: it and its key must be in PEM, belong together and have no "
                    "passphrase"
                  : "cannot start the server's threads");
}

Daemon::~Daemon() {
  stopping_ = true;
  // The listener stays its owner's to close; shut down, it refuses connections instead of queueing them.
  shutdown(MHD(quiesce_daemon)(daemon_), SHUT_RDWR);
  service_.watchdog.await_idle();
  MHD(stop_daemon)(daemon_);
}

}  // namespace thenar::server
