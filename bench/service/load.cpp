#include <atomic>
#include <map>
#include <mutex>
#include <random>

#include "site.hpp"

namespace thenar::bench {
namespace {

using test::FormField;
using test::HttpReply;

constexpr std::uint32_t kClients = 64;

double resident_megabytes(pid_t process) {
  double pages = 0;
  std::ifstream(fmt::format("/proc/{}/statm", process)) >> pages >> pages;
  return pages * getpagesize() / 1e6;
}

struct Tally {
  std::mutex mutex;
  std::map<int, int> statuses;
  int wrong = 0;
  std::atomic<int> sent = 0;
};

// A door and an operator's desk. It has a hand of its own to enrol and remove, and knows every right answer.
class Client {
 public:
  Client(Site& site, std::uint32_t number, int port, const std::vector<FormField>& hands, Tally& tally)
      : site_(site),
        hands_(hands),
        tally_(tally),
        own_(Site::kPeople + number),
        device_(site.new_token(fmt::format("door {}", number), Role::device)),
        operator_(site.new_token(fmt::format("desk {}", number), Role::operator_)),
        connection_(port),
        dice_(number + 1) {}

  void ask_once() {
    const std::uint32_t someone = dice_() % Site::kPeople;
    const std::string id = std::to_string(someone);
    const std::string own_id = std::to_string(own_);
    const auto roll = dice_() % 100;
    if (roll < 35) {
      decide("/v1/verify", {{"id", id}, hands_[someone]}, true);
    } else if (roll < 38) {
      decide("/v1/verify", {{"id", "pictured"}, site_.probe}, true);
    } else if (roll < 48) {
      // Its own id, so that the locks which this earns hold up no genuine request.
      decide("/v1/verify", {{"id", own_id}, hands_[someone]}, false, 429);
    } else if (roll < 63) {
      decide("/v1/identify", {hands_[someone]}, id, 429);
    } else if (roll < 68) {
      decide("/v1/identify", {hands_[own_]}, is_enrolled_ ? nlohmann::json(own_id) : nullptr, 429);
    } else if (roll < 72 && is_enrolled_) {
      is_enrolled_ = !expect(200, "DELETE", "/v1/people", {{"id", own_id}});
    } else if (roll < 72) {
      is_enrolled_ = expect(200, "POST", "/v1/enroll", {{"id", own_id}, hands_[own_]});
    } else if (roll < 74) {
      expect(422, "POST", "/v1/enroll", {{"id", "duplicate"}, hands_[someone]});
    } else if (roll < 84) {
      expect(200, "POST", "/v1/inspect", {hands_[someone]});
    } else if (roll < 90) {
      expect(400, "POST", "/v1/identify", {{"palm", site_.probe.value.substr(0, dice_() % 5000)}});
    } else if (roll < 95) {
      expect(200, "GET", "/v1/people", {{"cursor", id}, {"limit", "20"}});
    } else {
      expect(200, "GET", "/v1/audit", {{"order", "newest"}});
    }
  }

 private:
  void decide(std::string_view path, const std::vector<FormField>& fields, const nlohmann::json& match,
              int also_allowed = 200) {
    const HttpReply reply = connection_.ask(test::http_request("POST", path, device_, fields));
    count(reply, reply.status == 200 ? reply.json()["match"] == match : reply.status == also_allowed);
  }

  bool expect(int status, std::string_view method, std::string_view path,
              const std::vector<FormField>& fields) {
    const HttpReply reply = connection_.ask(test::http_request(method, path, operator_, fields));
    count(reply, reply.status == status);
    return reply.status == status;
  }

  void count(const HttpReply& reply, bool is_right) {
    const std::scoped_lock lock(tally_.mutex);
    ++tally_.statuses[reply.status];
    if (is_right || (reply.status == 503 && reply.json()["error"]["code"] == "busy")) return;
    if (++tally_.wrong <= 10) fmt::print("wrong: {} {}\n", reply.status, reply.body);
  }

  const Site& site_;
  const std::vector<FormField>& hands_;
  Tally& tally_;
  std::uint32_t own_;
  bool is_enrolled_ = false;
  std::string device_;
  std::string operator_;
  test::HttpConnection connection_;
  std::minstd_rand dice_;
};

}  // namespace

bool load_service(Site& site, int requests) {
  std::vector<FormField> hands;
  hands.reserve(Site::kPeople + kClients);
  for (std::uint32_t hand = 0; hand < Site::kPeople + kClients; ++hand)
    hands.push_back(test::crop_field({hand, 1}));
  test::Server server(site.file, site.key_file);
  Tally tally;
  const auto start = std::chrono::steady_clock::now();
  {
    std::vector<std::jthread> clients;
    clients.reserve(kClients);
    for (std::uint32_t number = 0; number < kClients; ++number) {
      clients.emplace_back([&, number] {
        Client client(site, number, server.port(), hands, tally);
        for (int nth = ++tally.sent; nth <= requests; nth = ++tally.sent) {
          client.ask_once();
          if (nth % std::max(1, requests / 10) != 0) continue;
          fmt::print("{:>7} requests in {:5.1f} s: the server holds {:.1f} MB\n", nth,
                     std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
                     resident_megabytes(server.process()));
        }
      });
    }
  }
  for (const auto& [status, count] : tally.statuses) fmt::print("status {}: {}\n", status, count);
  fmt::print("wrong answers: {}\n", tally.wrong);
  return server.stop().status == 0 && tally.wrong == 0;
}

}  // namespace thenar::bench
