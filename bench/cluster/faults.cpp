#include <map>
#include <set>

#include "cluster.hpp"
#include "thenar/gallery_upkeep.hpp"
#include "trials.hpp"

namespace thenar::bench {
namespace {

// A hand is enrolled under its number. A change that got no answer may or may not have been made.
enum class Standing { enrolled, removed, unsure };

// Works on hands of its own, one request at a time, so it knows what each answer must be.
class Client {
 public:
  Client(const Cluster& cluster, std::uint32_t number)
      : cluster_(cluster), dice_(number), next_hand_(number * 100'000) {}

  void step() {
    const auto choice = dice_() % 8;
    if (choice < 3 || hands.empty()) return enrol();
    auto& [hand, standing] = *std::next(hands.begin(), static_cast<std::ptrdiff_t>(dice_() % hands.size()));
    if (standing == Standing::unsure) return;
    const std::string id = std::to_string(hand);
    const bool is_in = standing == Standing::enrolled;
    const test::MadeUpCapture probe = {hand, static_cast<std::uint32_t>(1 + dice_() % 8)};
    if (choice == 3 && is_in) {
      const auto reply = cluster_.ask(any_server(), "DELETE", "/v1/people", {{"id", id}});
      standing = is_answer(reply, 200) ? Standing::removed : Standing::unsure;
    } else if (choice == 4 && is_in) {
      is_answer(cluster_.present(any_server(), "enroll", "twin of " + id, probe), 422);
    } else if (choice < 6) {
      const auto reply = cluster_.present(any_server(), "verify", id, probe);
      if (is_answer(reply, is_in ? 200 : 404) && is_in) require(reply.json()["match"], id + " is verified");
    } else if (const auto reply = cluster_.present(any_server(), "identify", "", probe);
               is_answer(reply, 200)) {
      require(reply.json()["match"] == (is_in ? nlohmann::json(id) : nlohmann::json()),
              "a search for " + id + " is right");
    }
  }

  std::map<std::uint32_t, Standing> hands;
  std::atomic<int> answered = 0;
  int enrolments = 0;
  int unavailable = 0;
  int unanswered = 0;

 private:
  int any_server() { return static_cast<int>(dice_() % Cluster::kServers); }

  void enrol() {
    const std::uint32_t hand = next_hand_++;
    const bool done = is_answer(cluster_.present(any_server(), "enroll", std::to_string(hand), {hand}), 200);
    hands[hand] = done ? Standing::enrolled : Standing::unsure;
    enrolments += done ? 1 : 0;
  }

  // False if the request failed closed.
  bool is_answer(const test::HttpReply& reply, int expected) {
    if (reply.status == 0 || reply.status == 503) {
      ++(reply.status == 0 ? unanswered : unavailable);
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
      return false;
    }
    require(reply.status == expected,
            fmt::format("status {}, not {}: {}", expected, reply.status, reply.body));
    ++answered;
    return true;
  }

  const Cluster& cluster_;
  std::mt19937 dice_;
  std::uint32_t next_hand_;
};

void cause_fault(Cluster& cluster, int nth) {
  if (nth % 3 == 0) {
    const int server = nth / 3 % Cluster::kServers;
    cluster.stop(server, SIGKILL);
    cluster.start(server);
  } else if (nth % 3 == 1) {
    cluster.database.stop(nth % 2 == 1 ? SIGQUIT : SIGINT);
    cluster.await_readiness(503);
    require(cluster.present(nth, "identify", "", {0}).status == 503, "a request fails closed");
    cluster.database.start();
  } else {
    cluster.database.cut_connections();
  }
  cluster.await_readiness(200);
}

// An index that holds as many people as the database, and finds each of them, equals it.
void compare_indexes(const Cluster& cluster, const std::set<std::string>& held) {
  for (int server = 0; server < Cluster::kServers; ++server) {
    const std::string gauge = fmt::format("\nthenar_people {}\n", held.size());
    await([&] { return cluster.ask(server, "GET", "/metrics").body.find(gauge) != std::string::npos; },
          "an index catches up by itself");
    for (const std::string& id : held) {
      const auto hand = static_cast<std::uint32_t>(std::stoul(id));
      require(cluster.present(server, "identify", "", {hand, 9}).json()["match"] == id,
              "every index has " + id);
    }
  }
}

void compare_log(const Cluster& cluster, const std::set<std::string>& held) {
  std::set<std::string> logged;
  std::int64_t number = 0;
  for (const AuditEvent& event : Access(cluster.gallery()).audit({}, {.most = SIZE_MAX})) {
    require(event.number == ++number, "the audit log has no gap");
    if (event.action == "enroll" && event.result == "done") logged.insert(event.id);
    if (event.action == "remove") logged.erase(event.id);
  }
  require(logged == held, "the audit log tells exactly who is enrolled");
}

void run_load_through_faults(Cluster& cluster, std::span<Client> clients, int faults) {
  std::vector<std::future<void>> running;
  std::stop_source stopper;
  // Also on a throw, or the clients would be waited for without end.
  const std::shared_ptr<void> stop_at_exit(nullptr, [&](void*) { stopper.request_stop(); });
  for (Client& client : clients) {
    running.push_back(std::async(std::launch::async, [&client, stop = stopper.get_token()] {
      while (!stop.stop_requested()) client.step();
    }));
  }
  const auto let_each_be_answered = [&] {
    constexpr int kAnswersBetweenFaults = 8;
    for (std::size_t nth = 0; nth < clients.size(); ++nth) {
      const int wanted = clients[nth].answered + kAnswersBetweenFaults;
      await(
          [&] {
            // A client ends early only by throwing.
            if (running[nth].wait_for(std::chrono::seconds(0)) == std::future_status::ready)
              running[nth].get();
            return clients[nth].answered >= wanted;
          },
          "the servers recover by themselves");
    }
  };
  let_each_be_answered();
  for (int nth = 0; nth < faults; ++nth) {
    cause_fault(cluster, nth);
    let_each_be_answered();
  }
  stopper.request_stop();
  for (auto& ended : running) ended.get();
}

}  // namespace

void try_faults(int faults) {
  Cluster cluster;
  std::array<Client, 4> clients = {{{cluster, 1}, {cluster, 2}, {cluster, 3}, {cluster, 4}}};
  run_load_through_faults(cluster, clients, faults);

  std::set<std::string> held;
  for (const Person& person : cluster.gallery().list()) held.insert(person.id);
  int answered = 0, enrolments = 0, unavailable = 0, unanswered = 0;
  for (const Client& client : clients) {
    for (const auto& [hand, standing] : client.hands) {
      require(standing == Standing::unsure ||
                  held.contains(std::to_string(hand)) == (standing == Standing::enrolled),
              fmt::format("what was acknowledged of {} holds", hand));
    }
    answered += client.answered;
    enrolments += client.enrolments;
    unavailable += client.unavailable;
    unanswered += client.unanswered;
  }
  compare_indexes(cluster, held);
  compare_log(cluster, held);
  require(check(cluster.gallery()).is_sound(), "the gallery is sound");
  cluster.stop_all();
  fmt::print(
      "{} faults. {} answers, all right; {} were enrolments, none lost. {} requests got 503, and {} no "
      "answer.\n"
      "Every index, and the audit log, agree with the {} people in the database.\n",
      faults, answered, enrolments, unavailable, unanswered, held.size());
}

}  // namespace thenar::bench
