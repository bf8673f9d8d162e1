#include <barrier>

#include "cluster.hpp"
#include "trials.hpp"

namespace thenar::bench {
namespace {

// The id that won.
std::string race_one_hand(const Cluster& cluster, std::uint32_t hand) {
  const std::array ids = {fmt::format("{}a", hand), fmt::format("{}b", hand)};
  std::barrier start(2);
  const auto enrol = [&](std::uint32_t nth) {
    const std::vector<test::FormField> fields = {{"id", ids[nth]}, test::crop_field({hand, nth})};
    start.arrive_and_wait();
    return cluster.ask(static_cast<int>(hand + nth), "POST", "/v1/enroll", fields);
  };
  auto other = std::async(std::launch::async, enrol, 1);
  const std::array replies = {enrol(0), other.get()};
  const int winner = replies[0].status == 200 ? 0 : 1;
  const test::HttpReply& loser = replies[1 - winner];
  require(replies[winner].status == 200 && loser.status == 422 &&
              loser.json()["refusal"]["reason"] == "duplicate",
          "one is enrolled and the other refused: " + replies[0].body + replies[1].body);
  return ids[winner];
}

// Each takes effect on the other servers with no pause in which their indexes could hear of it.
void remove_and_revoke(const Cluster& cluster, std::uint32_t hand, const std::string& id) {
  const int here = static_cast<int>(hand);
  const std::string token =
      cluster.ask(here, "POST", "/v1/tokens", {{"name", id}, {"role", "device"}}).json().at("token");
  const auto accepts = [&](int server) {
    const bool verified = cluster.present(server, "verify", id, {hand, 2}, token).json().at("match");
    const bool found = cluster.present(server, "identify", "", {hand, 2}, token).json().at("match") == id;
    require(verified == found, "verify and identify agree");
    return found;
  };
  require(accepts(here + 1) && accepts(here + 2), "every server knows an enrolment and a token");
  require(cluster.ask(here, "DELETE", "/v1/people", {{"id", id}}).status == 200, "a person is removed");
  require(!accepts(here + 1) && !accepts(here + 2), "no server accepts someone removed");
  require(cluster.ask(here, "DELETE", "/v1/tokens", {{"name", id}}).status == 200, "a token is revoked");
  for (const int server : {here + 1, here + 2})
    require(cluster.present(server, "identify", "", {hand, 2}, token).status == 401,
            "no server takes the token");
}

void guess_everywhere_at_once(const Cluster& cluster) {
  constexpr std::uint32_t kHand = 1'000'000;
  require(cluster.present(0, "enroll", "guessed", {kHand}).status == 200, "a person is enrolled");
  std::array<std::future<int>, 12> guesses;
  for (std::uint32_t nth = 0; nth < guesses.size(); ++nth) {
    guesses[nth] = std::async(std::launch::async, [&, nth] {
      return cluster.present(static_cast<int>(nth), "verify", "guessed", {kHand + 1 + nth}).status;
    });
  }
  std::vector<int> statuses;
  statuses.reserve(guesses.size());
  for (auto& guess : guesses) statuses.push_back(guess.get());
  require(std::ranges::count(statuses, 200) == 5 && std::ranges::count(statuses, 429) == 7,
          "five guesses are answered, over all the servers");
}

}  // namespace

void try_races(int races) {
  Cluster cluster;
  std::vector<std::string> winners(races);
  for (int hand = 0; hand < races; ++hand) winners[hand] = race_one_hand(cluster, hand);
  require(cluster.gallery().list().size() == winners.size(), "the database holds each hand once");
  fmt::print("{} races, each won once; the second of the two ids won {}\n", races,
             std::ranges::count_if(winners, [](const std::string& id) { return id.ends_with('b'); }));

  for (int hand = 0; hand < races; ++hand) remove_and_revoke(cluster, hand, winners[hand]);
  fmt::print("{} removals and revocations held on the other servers at once\n", races);
  guess_everywhere_at_once(cluster);
  fmt::print("12 guesses at once, over three servers: 5 answered and 7 locked out\n");
  cluster.stop_all();
}

}  // namespace thenar::bench
