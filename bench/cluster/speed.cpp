#include "cluster.hpp"
#include "gallery/distractors.hpp"
#include "image/byte_view.hpp"
#include "race.hpp"
#include "thenar/gallery_upkeep.hpp"
#include "thenar/runtime.hpp"
#include "thenar/synth.hpp"
#include "trials.hpp"

namespace thenar::bench {
namespace {

// Servers on one gallery, which a device asks in turn over connections that it keeps.
class Site {
 public:
  Site(const std::string& location, const std::filesystem::path& key_file) {
    for (int nth = 0; nth < Cluster::kServers; ++nth) {
      const test::Server& server = servers_[nth].emplace(location, key_file);
      await([&] { return server.ask("GET", "/ready", "").status == 200; }, "a server gets ready");
    }
  }

  void connect() {
    for (int nth = 0; nth < Cluster::kServers; ++nth) connections_[nth].emplace(servers_[nth]->port());
  }

  void ask(const std::string& request) {
    const test::HttpReply reply = connections_[asked_++ % Cluster::kServers]->ask(request);
    require(reply.body.find("\"match\":true") != std::string::npos, "a match: " + reply.body);
  }

 private:
  std::array<std::optional<test::Server>, Cluster::kServers> servers_;
  std::array<std::optional<test::HttpConnection>, Cluster::kServers> connections_;
  int asked_ = 0;
};

test::FormField whole_hand(int capture) { return {"palm", synthesize_png({.capture = capture}), "hand.png"}; }

void enrol_upload(Gallery& gallery, const test::FormField& upload, Framing framing) {
  const Image image = Image::decode(std::as_bytes(std::span(upload.value)), upload.file_name);
  keep(*gallery.enroll(upload.name, std::array{*Template::from({Trait::palm, image, framing})}));
}

void race_servers(const std::array<std::string, 2>& places, const std::string& key_file,
                  const std::string& token) {
  std::array<Site, 2> sites = {{{places[0], key_file}, {places[1], key_file}}};
  for (const test::FormField& upload : {whole_hand(1), test::crop_field({0, 1})}) {
    const std::string request =
        test::http_request("POST", "/v1/verify", token, {{"id", upload.name}, upload});
    for (Site& site : sites) site.connect();
    race(fmt::format("POST /v1/verify with a {}", upload.name), {{"SQLite", [&] { sites[0].ask(request); }}},
         {{"PostgreSQL", [&] { sites[1].ask(request); }, 1, 1.3}}, 301);
  }
}

void race_bulk_enrolment(const test::ScratchFolder& folder, const std::array<std::string, 2>& places) {
  constexpr std::uint32_t kPeople = 1000;
  std::string manifest = "hand,palm_crop\n";
  for (std::uint32_t hand = 1'000'000; hand < 1'000'000 + kPeople; ++hand) {
    const Bytes saved = test::made_up({hand}).to_bytes();
    folder.write(std::to_string(hand), as_text(saved));
    manifest += fmt::format("{0},{0}\n", hand);
  }
  const Roster roster(folder.write("bulk.csv", manifest));
  const auto enrol = [&](const std::string& place) {
    Gallery gallery = Gallery::open(place, folder / "key");
    require(roster.enroll_in(gallery).people == kPeople, "everyone is enrolled");
  };
  race("Enrolling 1,000 more from a manifest, for each", {{"SQLite", [&] { enrol(places[0]); }, kPeople}},
       {{"PostgreSQL", [&] { enrol(places[1]); }, kPeople, 2}}, 1);
}

}  // namespace

void race_stores(std::size_t templates) {
  const test::ScratchFolder folder;
  const test::Postgres database(test::Postgres::Disk::synced);
  const std::string file = folder / "gallery.db";
  const std::string key_file = folder / "key";
  Gallery on_file = Gallery::open_or_create(file, key_file);
  enrol_upload(on_file, whole_hand(0), Framing::hand);
  enrol_upload(on_file, test::crop_field({0}), Framing::crop);
  add_distractors(on_file, templates - std::min<std::size_t>(templates, 2));
  const std::string token = Access(on_file).create_token({}, "door", Role::device).secret;

  const auto copy_to = [&](const std::string& place) {
    require(copy(on_file, place).is_sound(), "a copy is sound");
  };
  race("gallery copy, with its check", {{"to SQLite", [&] { copy_to(folder / "copy.db"); }}},
       {{"to PostgreSQL", [&] { copy_to(database.url()); }}}, 1);
  std::filesystem::remove(folder / "copy.db");
  // What PostgreSQL would otherwise do by itself in the middle of the races.
  database.sql("VACUUM ANALYZE");
  database.sql("CHECKPOINT");
  sync();
  fmt::print("  PostgreSQL takes {} bytes for each template\n",
             database.sql("SELECT pg_total_relation_size('thenar.people') / count(*) FROM thenar.people"));

  for (const int threads : {1, 2}) {
    const ThreadLimit limit(threads);
    const auto load = [&](const std::string& place) { keep(Gallery::open(place, key_file).load()); };
    race(fmt::format("Opening and loading {} templates, threads: {}", templates, threads),
         {{"SQLite", [&] { load(file); }}}, {{"PostgreSQL", [&] { load(database.url()); }, 1, 2}}, 7);
  }

  race_servers({file, database.url()}, key_file, token);

  const std::string picture = folder.write("hand.png", whole_hand(1).value);
  const auto run = [&](const std::string& place) {
    const auto ran =
        test::run_program({"verify", "palm", "--palm", picture, "--gallery", place, "--key-file", key_file});
    require(ran.status == 0, "a match: " + ran.errors);
  };
  race("thenar verify, the whole process", {{"SQLite", [&] { run(file); }}},
       {{"PostgreSQL", [&] { run(database.url()); }, 1, 1.3}}, 51);

  race_bulk_enrolment(folder, {file, database.url()});
}

}  // namespace thenar::bench
