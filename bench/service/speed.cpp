#include <sched.h>

#include <future>

#include "race.hpp"
#include "site.hpp"

namespace thenar::bench {
namespace {

void expect_match(const test::HttpReply& reply) {
  if (!reply.body.starts_with(R"({"match":true)")) throw std::runtime_error("no match: " + reply.body);
}

// The clients stay free to use every core, which can only favour the server that has one.
std::unique_ptr<test::Server> server_on(int cores, const Site& site) {
  cpu_set_t all;
  sched_getaffinity(0, sizeof all, &all);
  cpu_set_t some = {};
  for (int core = 0; core < CPU_SETSIZE && CPU_COUNT(&some) < cores; ++core)
    if (CPU_ISSET(core, &all)) CPU_SET(core, &some);
  sched_setaffinity(0, sizeof some, &some);
  auto server = std::make_unique<test::Server>(site.file, site.key_file);
  sched_setaffinity(0, sizeof all, &all);
  return server;
}

}  // namespace

void race_service(Site& site) {
  const std::string request = test::http_request("POST", "/v1/verify", site.new_token("door", Role::device),
                                                 {{"id", "pictured"}, site.probe});
  const std::array servers = {server_on(1, site), server_on(2, site)};
  test::HttpConnection kept(servers[1]->port());
  constexpr int kInARow = 10;
  const auto in_a_row = [](auto verify) {
    return [verify] {
      for (int nth = 0; nth < kInARow; ++nth) verify();
    };
  };
  race(fmt::format("verify, from a picture of {} KB", site.probe.value.size() / 1000),
       {{"the library: decode, template and verify",
         in_a_row([&] { keep(site.gallery.verify("pictured", std::array{template_of(site.probe)})); }),
         kInARow}},
       {{"a request on an open connection", in_a_row([&] { expect_match(kept.ask(request)); }), kInARow, 1.2},
        {"a request on a new connection",
         in_a_row([&] { expect_match(test::HttpConnection(servers[1]->port()).ask(request)); }), kInARow}},
       31);

  constexpr int kAtOnce = 8;
  const auto from_many_clients = [&](const test::Server& server) {
    std::array<std::future<void>, kAtOnce> clients;
    for (auto& client : clients) {
      client = std::async(std::launch::async, [&] {
        test::HttpConnection connection(server.port());
        in_a_row([&] { expect_match(connection.ask(request)); })();
      });
    }
    for (auto& client : clients) client.get();
  };
  race("verify, from 8 clients at once",
       {{"a server on one core", [&] { from_many_clients(*servers[0]); }, kAtOnce * kInARow}},
       {{"a server on two cores", [&] { from_many_clients(*servers[1]); }, kAtOnce * kInARow, 1 / 1.6}}, 9);
}

}  // namespace thenar::bench
