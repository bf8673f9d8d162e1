#include "support/postgres.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <future>
#include <sstream>

#include "gallery/application.hpp"
#include "gallery/scratch_gallery.hpp"
#include "store/postgres/connection.hpp"
#include "store/postgres/history.hpp"
#include "support/program.hpp"

namespace thenar::test {
namespace {

using namespace std::literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr ErrorCode kAway = ErrorCode::gallery_unavailable;

// Moves every ScratchGallery of this process into one server, if the environment asks for that.
[[maybe_unused]] const bool on_postgres = [] {
  if (secure_getenv("THENAR_TEST_ON_POSTGRES") == nullptr) return false;
  ScratchGallery::empty_database = [] {
    static const Postgres shared;
    shared.sql("DROP SCHEMA IF EXISTS thenar CASCADE");
    return shared.url();
  };
  return true;
}();

class OnPostgres : public ScratchGallery {
 protected:
  OnPostgres() { file = server.url(); }

  // One that gives up after a second, instead of five.
  Gallery impatient() const { return Gallery::open(file + "&connect_timeout=1", key_file); }

  void await(const std::string& condition) const {
    for (int tries = 0; server.sql("SELECT " + condition) != "t"; ++tries) {
      if (tries == 400) throw std::runtime_error("it never came true: " + condition);
      std::this_thread::sleep_for(25ms);
    }
  }

  Postgres server;
};

TEST_F(OnPostgres, ACopyGoesEitherWayWholeAndNeverOverwrites) {
  Gallery on_file = Gallery::open_or_create(folder / "first.db", key_file);
  for (int n = 0; n < 6; ++n) ASSERT_TRUE(on_file.enroll(std::to_string(n), joined(both(n), palm(n, 1))));
  on_file.remove("2");
  on_file.waive("3", Trait::vein);
  EXPECT_TRUE(copy(on_file, file).is_sound());
  EXPECT_TRUE(throws([&] { return copy(on_file, file); }, ErrorCode::unwritable_file, "never overwritten"));
  EXPECT_TRUE(throws([&] { return copy(open(), file); }, ErrorCode::unwritable_file, "never overwritten"));
  EXPECT_TRUE(copy(open(), folder / "back.db").is_sound());
  for (const Gallery& gallery : {open(), Gallery::open(folder / "back.db", key_file)}) {
    EXPECT_THAT(ids_in(gallery), ElementsAre("0", "1", "3", "4", "5"));
    EXPECT_EQ(gallery.identify(palm(3, 2)).match, "3");
    EXPECT_EQ(gallery.verify("4", both(4, 2)).score, on_file.verify("4", both(4, 2)).score);
  }
  await("count(*) = 0 FROM pg_stat_activity WHERE application_name = 'thenar'");
  EXPECT_THAT(server.log(), Not(HasSubstr("client"))) << "every connection was closed in good order";
}

TEST_F(OnPostgres, TheDatabaseHoldsOnlySealedTemplatesAndTamperingShutsOutOnePerson) {
  Gallery gallery = create_with(3);
  const auto hex_of = [](ByteSpan bytes) {
    std::string hex;
    for (const std::byte byte : bytes) hex += fmt::format("{:02x}", static_cast<int>(byte));
    return hex;
  };
  server.sql("ANALYZE");
  EXPECT_EQ(
      server.sql(
          "SELECT attname FROM pg_stats WHERE schemaname = 'thenar' AND tablename = 'people' ORDER BY 1"),
      "traits\nversion");
  const std::string dump = server.run({"pg_dump", file});
  const Bytes sealed = gallery.content().vault.read().rows->person("1")->templates.at(0);
  EXPECT_NE(dump.find(hex_of(sealed)), std::string::npos);
  EXPECT_EQ(dump.find(hex_of(ByteSpan(palm(1)[0].to_bytes()).subspan(5000, 16))), std::string::npos);

  for (const std::string change : {"templates = (SELECT templates FROM thenar.people WHERE id = '0')",
                                   "templates = '{}'", "templates = '{NULL}'", "templates = '{{a,b},{c,d}}'",
                                   "record = (SELECT record FROM thenar.people WHERE id = '0')"}) {
    SCOPED_TRACE(change);
    server.sql("UPDATE thenar.people SET " + change + " WHERE id = '1'");
    EXPECT_TRUE(throws([&] { return gallery.verify("1", palm(0, 1)); }, ErrorCode::damaged_gallery));
    EXPECT_EQ(gallery.identify(palm(0, 1)).match, "0");
    EXPECT_THAT(check(gallery).damaged, ElementsAre("1"));
    ASSERT_TRUE(gallery.enroll("1", palm(1), {EnrollAs::replacement}));
  }
  EXPECT_TRUE(check(gallery).is_sound());
  server.sql(
      "DROP INDEX thenar.people_by_traits; ALTER TABLE thenar.notes SET UNLOGGED; "
      "UPDATE thenar.gallery SET latest = 3");
  EXPECT_THAT(check(gallery).faults,
              ElementsAre(HasSubstr("people_by_traits"), HasSubstr("notes"), HasSubstr("newer")));
}

TEST_F(OnPostgres, KeepsToItsSchemaAndLeavesOthersAndNewerFormatsUntouched) {
  const auto refused_untouched = [&](std::string_view words) {
    const std::string before = server.sql("SELECT txid_current_snapshot()");
    EXPECT_TRUE(throws([&] { return create(); }, ErrorCode::invalid_gallery, words));
    EXPECT_EQ(server.sql("SELECT txid_current_snapshot()"), before) << "something was written";
  };
  server.sql("CREATE SCHEMA thenar; CREATE TABLE thenar.gallery (painter text)");
  refused_untouched("not a Thenar gallery");

  // A role with no right but to an empty schema, and a path that leads to other tables and operators first.
  server.sql(R"(
    DROP TABLE thenar.gallery; CREATE ROLE door LOGIN; ALTER SCHEMA thenar OWNER TO door;
    CREATE TABLE public.people AS SELECT 'theirs' AS id;
    CREATE FUNCTION public.never(bytea, bytea) RETURNS boolean LANGUAGE sql AS 'SELECT false';
    CREATE OPERATOR public.= (FUNCTION = public.never, LEFTARG = bytea, RIGHTARG = bytea);
    ALTER ROLE door SET search_path = public, pg_catalog)");
  file = server.url("postgres", "door");
  EXPECT_TRUE(throws([&] { return open(); }, ErrorCode::no_gallery));
  const Gallery running = create_with(1);
  EXPECT_TRUE(running.verify("0", palm(0, 1)).match);
  EXPECT_EQ(server.sql("TABLE public.people"), "theirs");

  server.sql("UPDATE thenar.gallery SET format = 2");
  refused_untouched("newer Thenar");
  EXPECT_TRUE(throws([&] { return running.list(); }, ErrorCode::invalid_gallery, "newer Thenar"));
}

TEST_F(OnPostgres, TheDatabasesEncodingCollationAndDefaultsChangeNothing) {
  server.sql("CREATE DATABASE odd TEMPLATE template0 ENCODING LATIN1 LOCALE_PROVIDER icu ICU_LOCALE 'en'");
  server.sql(
      "ALTER DATABASE odd SET synchronous_commit = off; "
      "ALTER DATABASE odd SET default_transaction_isolation = serializable");
  file = server.url("odd");
  Gallery gallery = create();
  server.sql(R"(
    CREATE TABLE public.seen (settings text);
    CREATE FUNCTION public.see() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN INSERT INTO public.seen VALUES (
      current_setting('synchronous_commit') || ', ' || current_setting('transaction_isolation')); RETURN NULL; END $$;
    CREATE TRIGGER see AFTER INSERT ON thenar.people EXECUTE FUNCTION public.see())",
             "odd");
  ASSERT_TRUE(gallery.enroll("a", palm(1)));
  ASSERT_TRUE(gallery.enroll("李", palm(2)));
  server.sql("ALTER DATABASE odd SET synchronous_commit = remote_apply");
  ASSERT_TRUE(open().enroll("B", palm(3)));
  EXPECT_THAT(ids_in(gallery), ElementsAre("B", "a", "李"));
  EXPECT_EQ(server.sql("TABLE public.seen", "odd"),
            "on, read committed\non, read committed\nremote_apply, read committed");
}

TEST_F(OnPostgres, FailsClosedWhileTheServerIsAwayOrReadOnlyAndRecovers) {
  Gallery gallery = create_with(2);
  const auto verify = [&] { return gallery.verify("1", palm(1, 1)).match; };
  const auto fill_the_pool = [&] {
    return std::array{gallery.content().vault.read(), gallery.content().vault.read()};
  };
  const auto cut = [&] {
    server.cut_connections();
    await("count(*) = 0 FROM pg_stat_activity WHERE application_name = 'thenar'");
  };
  fill_the_pool();
  cut();
  EXPECT_TRUE(verify());
  cut();
  EXPECT_TRUE(gallery.enroll("2", palm(2)));
  {
    const auto session = gallery.content().vault.write();
    ASSERT_TRUE(session.rows->remove("1"));
    cut();
    for (int attempt = 0; attempt < 2; ++attempt) EXPECT_TRUE(throws([&] { session.rows->commit(); }, kAway));
  }

  server.stop(SIGQUIT);
  EXPECT_TRUE(throws(verify, kAway, "postgresql://admin@/postgres"));
  EXPECT_TRUE(throws([&] { return create(); }, kAway));
  server.start();
  EXPECT_TRUE(verify());
  EXPECT_EQ(gallery.load(), 3);

  server.sql("ALTER SYSTEM SET default_transaction_read_only = on");
  server.sql("SELECT pg_reload_conf()");
  await("current_setting('transaction_read_only') = 'on'");
  EXPECT_TRUE(throws(verify, kAway, "read-only"));
  server.sql("ALTER SYSTEM RESET ALL");
  server.stop();
  std::ofstream(server.data() / "standby.signal").flush();
  server.start();
  ASSERT_EQ(server.sql("SELECT count(*) FROM thenar.people"), "3");
  EXPECT_TRUE(throws([&] { return Gallery::open(file + "&target_session_attrs=any", key_file); }, kAway,
                     "read-only"));
  server.sql("SELECT pg_promote()");
  EXPECT_TRUE(verify());
}

TEST_F(OnPostgres, RunningProcessesNoticeThatTheDatabaseWentBack) {
  create_with(2);
  server.run({"pg_dump", "--format=custom", "--schema=thenar", "--file=backup", file});
  const auto restore = [&] {
    server.run({"pg_restore", "--clean", "--single-transaction", "--dbname=" + file, "backup"});
  };
  Gallery running = open();
  // The versions of the two that are lost are not used again, are used once more, and are passed.
  for (const int later : {0, 2, 3}) {
    SCOPED_TRACE(later);
    restore();
    for (const int hand : {10, 11}) ASSERT_TRUE(running.enroll("lost " + std::to_string(hand), palm(hand)));
    ASSERT_EQ(running.identify(palm(10, 1)).match, "lost 10");
    restore();
    for (int hand = 20; hand < 20 + later; ++hand)
      ASSERT_TRUE(open().enroll(std::to_string(hand), palm(hand)));
    EXPECT_EQ(running.load(), 2 + later);
    EXPECT_EQ(running.identify(palm(10, 1)).match, std::nullopt);
    EXPECT_EQ(running.identify(palm(20, 1)).match.has_value(), later > 0);
    EXPECT_THAT(running.content().vault.read().view.cohort(Trait::palm)->ids,
                Not(testing::Contains("lost 10")));
  }

  gallery::Application application("twin", palm(30), false);
  ASSERT_FALSE(application.screen(running.content(), EnrollAs::same_hand, gallery::kThoroughSearch));
  restore();
  ASSERT_TRUE(open().enroll("30", palm(30, 1)));
  gallery::Index recent(application.screened());
  EXPECT_TRUE(throws(
      [&] { return application.decide(running.content().vault.write().view, recent, EnrollAs::same_hand); },
      kAway));
}

TEST_F(OnPostgres, AFrozenServerIsGivenUpOn) {
  create_with(1);
  const Gallery gallery = impatient();
  std::vector<pid_t> frozen = {server.pid()};
  std::istringstream sessions(
      server.sql("SELECT pid FROM pg_stat_activity WHERE application_name = 'thenar'"));
  for (pid_t pid = 0; sessions >> pid;) frozen.push_back(pid);
  for (const pid_t pid : frozen) kill(pid, SIGSTOP);
  EXPECT_TRUE(throws([&] { return gallery.load(); }, kAway));
  for (const pid_t pid : frozen) kill(pid, SIGCONT);
  EXPECT_EQ(gallery.load(), 1);
}

TEST_F(OnPostgres, AWriterThatStallsIsEndedAndOthersGoOn) {
  create_with(1);
  Gallery gallery = impatient();
  {
    const Gallery stalling = impatient();
    const auto stalled = stalling.content().vault.write();
    ASSERT_TRUE(stalled.rows->remove("0"));
    EXPECT_TRUE(open().enroll("1", palm(1)));
    EXPECT_TRUE(throws([&] { stalled.rows->commit(); }, kAway));
  }
  // With no limit of its own, as when a process freezes half-way through sending a statement.
  const store::postgres::Address address(*store::url_in(file));
  store::postgres::Connection holder(address);
  holder.queue("BEGIN");
  holder.query("SELECT pg_advisory_xact_lock(x'5448454E41520001'::bigint)");
  EXPECT_TRUE(gallery.verify("0", palm(0, 1)).match);
  EXPECT_TRUE(throws([&] { return gallery.enroll("2", palm(2)); }, kAway, "another process"));
  EXPECT_TRUE(gallery.enroll("2", palm(2)));
  EXPECT_THAT(ids_in(gallery), ElementsAre("0", "1", "2"));
}

TEST_F(OnPostgres, AChangeWakesAListenerAlsoAfterItsConnectionWasCut) {
  Gallery writer = create();
  const Gallery listener = open();
  for (std::size_t round = 1; round <= 3; ++round) {
    auto woken = std::async(std::launch::async, [&] {
      while (listener.load() < round) listener.await_change(40s);
    });
    await("count(*) > 0 FROM pg_stat_activity WHERE query = 'LISTEN thenar' AND state = 'idle'");
    ASSERT_TRUE(writer.enroll(std::to_string(round), palm(round)));
    ASSERT_EQ(woken.wait_for(30s), std::future_status::ready) << "it slept on";
    woken.get();
    if (round == 2) server.cut_connections();
  }
  server.stop();
  for (int again = 0; again < 2; ++again) EXPECT_NO_THROW(listener.await_change(1ms));
}

TEST_F(OnPostgres, NoPasswordIsShownWhateverIsWrongWithTheCommand) {
  server.sql("CREATE ROLE door LOGIN SUPERUSER PASSWORD 'zebrafish'");
  server.stop();
  std::ofstream(server.data() / "pg_hba.conf") << "local all door scram-sha-256\n";
  server.start();
  Gallery::open_or_create(folder / "file.db", key_file);
  const auto status_of = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--json", "--key-file", key_file});
    const ProgramRun ran = run_program(arguments);
    for (const char* half : {"zebra", "fish"}) EXPECT_THAT(ran.output + ran.errors, Not(HasSubstr(half)));
    return ran.status;
  };
  const std::string good = server.url("postgres", "door:zebrafish");
  const std::string tail = good.substr(good.find(':'));
  const std::string bare = server.url("postgres", "door");
  const ProgramRun copied =
      run_program({"gallery", "copy", good, "--gallery", folder / "file.db", "--key-file", key_file});
  EXPECT_EQ(copied.output, "wrote and checked " + bare + ": 0 people, no damage\n");
  for (const std::string& url : {"postgres" + tail, "PostgreSQL" + tail, bare + "&password=zebra%66ish"}) {
    EXPECT_EQ(status_of({"gallery", "list", "--gallery", url}), 0) << url;
    EXPECT_EQ(status_of({"gallery", "remove", "nobody", "--gallery", url}), 2) << url;
  }
  for (const char* password :
       {"fishzebra", "zebra@fish", "zebra/fish", "zebra?fish", "zebra%fish", "zebra%00fish"})
    EXPECT_EQ(status_of({"gallery", "list", "--gallery", server.url("postgres", "door:"s + password)}), 2);
  for (const std::string& url :
       {bare + "&password=zebra&fish", good + "&sslmode=odd", good + "&connect_timeout=0", "mysql" + tail,
        " " + good, server.url("missing", "door:zebrafish")})
    EXPECT_EQ(status_of({"gallery", "list", "--gallery", url}), 2) << url;
  for (const std::string& stray : {good, "--galery=" + good, "--threads=" + good, "password=zebrafish"s})
    EXPECT_EQ(status_of({"gallery", "list", "--gallery", good, stray}), 2) << stray;
  EXPECT_EQ(status_of({"gallery", "backup", good, "--gallery", good}), 2);
  EXPECT_EQ(status_of({"inspect", "--palm", good}), 2);
  EXPECT_TRUE(throws([&] { return Gallery::open(folder / "file.db", good); }, ErrorCode::invalid_argument));
}

TEST(PostgresHistory, TellsALateSnapshotFromADatabaseThatWentBack) {
  store::postgres::History history;
  const auto first_line = [](store::Version version) { return 100 + version; };
  const auto second_line = [](store::Version version) { return (version <= 2 ? 100 : 200) + version; };
  const auto era_of = [&](store::Version version, const auto& line, const auto& before) {
    return history.era_of({version, line(version)}, before, line);
  };
  EXPECT_EQ(era_of(3, first_line, history.last()), 0);
  const auto early = history.last();
  EXPECT_EQ(era_of(5, first_line, history.last()), 0);
  EXPECT_EQ(era_of(4, first_line, early), 0) << "it began before 5 was seen";
  EXPECT_EQ(era_of(4, first_line, history.last()), 1);
  EXPECT_EQ(era_of(5, first_line, early), std::nullopt);
  EXPECT_EQ(era_of(4, second_line, history.last()), 2);
  EXPECT_EQ(era_of(9, second_line, history.last()), 2);
  EXPECT_EQ(era_of(12, first_line, history.last()), 3);
}

}  // namespace
}  // namespace thenar::test
