#pragma once

#include <atomic>
#include <future>
#include <shared_mutex>

#include "support/postgres.hpp"
#include "support/server.hpp"
#include "thenar/access.hpp"

namespace thenar::bench {

inline void require(bool holds, const std::string& promise) {
  if (!holds) throw std::runtime_error("broken: " + promise);
}

/// Throws if `holds` has not come true in half a minute.
inline void await(const std::function<bool()>& holds, const std::string& promise) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  for (; !holds(); std::this_thread::sleep_for(std::chrono::milliseconds(10)))
    require(std::chrono::steady_clock::now() < deadline, promise);
}

/// Servers that were all started at once on an empty database, with no key yet.
class Cluster {
 public:
  static constexpr int kServers = 3;

  Cluster() {
    std::array<std::future<void>, kServers> starts;
    for (int nth = 0; nth < kServers; ++nth)
      starts[nth] = std::async(std::launch::async, [=, this] { start(nth); });
    for (auto& started : starts) started.get();
    operator_token = Access(gallery()).create_token({}, "desk", Role::operator_).secret;
  }

  Gallery gallery() const { return Gallery::open(database.url(), folder_ / "key"); }

  /// The status is 0 if the server is down. Safe from any thread.
  test::HttpReply ask(int server, std::string_view method, std::string_view path,
                      const std::vector<test::FormField>& fields = {}, std::string_view token = {}) const {
    const std::string request = http_request(method, path, token.empty() ? operator_token : token, fields);
    std::optional<test::HttpConnection> connection;
    // A port is called only while it is this server's.
    if (const std::shared_lock lock(ports_mutex_); ports_[server % kServers] != 0)
      connection.emplace(ports_[server % kServers]);
    return connection ? connection->ask(request) : test::HttpReply{};
  }

  /// Enrols, verifies or searches for a made-up hand.
  test::HttpReply present(int server, const std::string& action, const std::string& id,
                          const test::MadeUpCapture& capture, std::string_view token = {}) const {
    std::vector fields = {crop_field(capture)};
    if (action != "identify") fields.push_back({"id", id});
    return ask(server, "POST", "/v1/" + action, fields, token);
  }

  void start(int server) {
    set_port(server, servers_[server].emplace(database.url(), folder_ / "key").port());
  }
  test::ProgramRun stop(int server, int signal) {
    set_port(server, 0);
    return servers_[server]->stop(signal);
  }

  /// Under a sanitizer, a leak or a fault shows in the exit status.
  void stop_all() {
    for (int nth = 0; nth < kServers; ++nth) {
      const test::ProgramRun ran = stop(nth, SIGTERM);
      require(ran.status == 0, "a server stops cleanly: " + ran.errors);
    }
  }

  void await_readiness(int status) const {
    for (int nth = 0; nth < kServers; ++nth)
      await([&] { return ask(nth, "GET", "/ready").status == status; },
            fmt::format("/ready gives {}", status));
  }

  test::Postgres database{test::Postgres::Disk::synced};
  std::string operator_token;

 private:
  void set_port(int server, int port) {
    const std::scoped_lock lock(ports_mutex_);
    ports_[server] = port;
  }

  test::ScratchFolder folder_;
  std::array<std::optional<test::Server>, kServers> servers_;
  mutable std::shared_mutex ports_mutex_;
  std::array<int, kServers> ports_{};
};

}  // namespace thenar::bench
