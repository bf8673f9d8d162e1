#include <gmock/gmock.h>
#include <grp.h>
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

#include <csignal>
#include <future>
#include <set>
#include <thread>
#include <unordered_set>

#include "gallery/content.hpp"
#include "gallery/scratch_gallery.hpp"
#include "seal/wrap.hpp"
#include "store/sqlite.hpp"
#include "thenar/access.hpp"
#include "thenar/runtime.hpp"

namespace thenar::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::IsEmpty;

template <typename Work>
pid_t start_process(const Work& work) {
  const pid_t child = fork();
  if (child != 0) return child;
  try {
    _exit(work() ? 0 : 1);
  } catch (...) {
    _exit(2);
  }
}

int ending_of(pid_t child) {
  int ending = 0;
  waitpid(child, &ending, 0);
  return WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending);
}

std::string as_string(ByteSpan bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

class GallerySafety : public ScratchGallery {
 protected:
  void run_sql(const std::string& sql) const { store::sqlite::Connection(file, file).run_script(sql); }

  // Read by another process: closing a file here would drop this one's locks on it.
  std::string all_bytes() const {
    EXPECT_EQ(ending_of(start_process([&] {
                std::ofstream all(folder / "all", std::ios::binary);
                for (const auto& entry : fs::directory_iterator(folder / "data"))
                  all << folder.read("data/" + entry.path().filename().string());
                return all.flush().good();
              })),
              0);
    return folder.read("all");
  }

 private:
  ThreadLimit no_threads_to_lose_in_a_fork_{1};
};

TEST_F(GallerySafety, AMissingOrWrongKeyMakesNothingAndChangesNothing) {
  EXPECT_TRUE(throws([&] { return open(); }, ErrorCode::no_gallery, file));
  EXPECT_TRUE(fs::is_empty(folder.path()));
  EXPECT_TRUE(create_with(1).key().is_new());
  EXPECT_FALSE(create().key().is_new());
  for (const fs::path& made : {key_file, fs::path(file)})
    EXPECT_EQ(fs::status(made).permissions(), fs::perms::owner_read | fs::perms::owner_write);

  const std::string before = all_bytes();
  fs::remove(key_file);
  EXPECT_TRUE(throws([&] { return create(); }, ErrorCode::invalid_key, "no such key"));
  EXPECT_FALSE(exists(key_file));
  Key::load_or_create(key_file);
  EXPECT_TRUE(throws([&] { return create(); }, ErrorCode::invalid_key, "another key"));
  EXPECT_EQ(all_bytes(), before);
}

TEST_F(GallerySafety, WhatIsNotAGalleryOrIsNewerIsRefusedUntouched) {
  const auto refused_untouched = [&](std::string_view words) {
    const std::string before = all_bytes();
    EXPECT_TRUE(throws([&] { return create(); }, ErrorCode::invalid_gallery, words));
    EXPECT_EQ(all_bytes(), before);
  };
  create_with(1);
  run_sql("PRAGMA user_version = 2");
  refused_untouched("newer Thenar");
  run_sql("PRAGMA application_id = 0");
  refused_untouched("not a Thenar gallery");
  for (const std::string& content : {std::string(), std::string(5000, 'x')}) {
    folder.write("data/gallery.db", content);
    refused_untouched("not a Thenar gallery");
  }
  fs::rename(file, file + "-wal");
  refused_untouched("lost its gallery");
  EXPECT_TRUE(
      throws([&] { return Gallery::open_or_create(folder / "data", key_file); }, ErrorCode::invalid_gallery));
  EXPECT_TRUE(
      throws([&] { return Gallery::open_or_create("a://b", key_file); }, ErrorCode::invalid_argument));
}

TEST_F(GallerySafety, ATamperedPersonFailsClosedAndTheOthersStillWork) {
  // Person n has version n + 1, and so the template 256 (n + 1).
  const std::array tamperings = {
      "DELETE FROM templates WHERE number = 512",
      "UPDATE templates SET sealed = (SELECT sealed FROM templates WHERE number = 256) WHERE number = 512",
      "UPDATE templates SET sealed = substr(sealed, 2) WHERE number = 512",
      "INSERT INTO templates SELECT 513, sealed FROM templates WHERE number = 512",
      "UPDATE records SET sealed = (SELECT sealed FROM records WHERE version = 1) WHERE version = 2",
      "UPDATE records SET sealed = x'' WHERE version = 2",
      "DELETE FROM records WHERE version = 2",
      "UPDATE people SET version = 1 WHERE id = '1'",
      "UPDATE people SET version = 99 WHERE id = '1'",
      "DELETE FROM people WHERE id = '1'"};
  for (const std::string sql : tamperings) {
    SCOPED_TRACE(sql);
    fs::remove_all(folder / "data");
    create_with(3);
    run_sql(sql);
    Gallery gallery = open();
    const ErrorCode code =
        sql.starts_with("DELETE FROM people") ? ErrorCode::unknown_id : ErrorCode::damaged_gallery;
    for (const int hand : {0, 1})
      EXPECT_TRUE(throws([&] { return gallery.verify("1", palm(hand, 1)); }, code));
    EXPECT_EQ(gallery.identify(palm(1, 1)).match, std::nullopt);
    EXPECT_EQ(gallery.identify(palm(0, 1)).match, "0");
    EXPECT_THAT(check(gallery).damaged, ElementsAre("1"));
    EXPECT_THAT(copy(gallery, folder / "data/copy.db").damaged, ElementsAre("1"));
    EXPECT_TRUE(throws([&] { rekey(gallery); }, ErrorCode::damaged_gallery, "\"1\""));
    gallery.remove("1");
    EXPECT_TRUE(check(gallery).is_sound());
    EXPECT_TRUE(gallery.verify("0", palm(0, 1)).match);
  }
}

TEST_F(GallerySafety, ARecordThatLostItsListingGoesWithItsPerson) {
  Gallery gallery = create_with(3);
  run_sql("DELETE FROM people WHERE id IN ('1', '2')");
  ASSERT_TRUE(gallery.enroll("1", palm(1), {EnrollAs::replacement}));
  ASSERT_TRUE(gallery.enroll("2", palm(2)));
  gallery.remove("2");
  EXPECT_THAT(check(gallery).damaged, IsEmpty());
  EXPECT_EQ(gallery.load(), 2);
}

TEST_F(GallerySafety, NothingIsAcknowledgedOnceTheFileHasBeenReplacedOrDeleted) {
  Gallery gallery = create_with(1);
  copy(gallery, folder / "backup.db");
  const auto is_refused = [&] {
    return throws([&] { return gallery.enroll("1", palm(1)); }, ErrorCode::gallery_unavailable, "replaced");
  };
  fs::rename(folder / "backup.db", file);
  EXPECT_TRUE(is_refused());
  fs::remove(file);
  EXPECT_TRUE(is_refused());
}

TEST_F(GallerySafety, ARemovalThatWaitsForABackupHoldsUpNoWriter) {
  Gallery gallery = create_with(2);
  std::future<void> removal;
  {
    const auto backup = gallery.content().vault.read();
    removal = std::async(std::launch::async, [&] { gallery.remove("0"); });
    while (gallery.list().size() == 2) std::this_thread::yield();
    for (int n = 2; n < 6; ++n) EXPECT_TRUE(gallery.enroll(std::to_string(n), palm(n)));
  }
  EXPECT_NO_THROW(removal.get()) << "the enrolments waited until it gave up";
}

TEST_F(GallerySafety, RowsFromAnotherGalleryUnderTheSameKeyDoNotOpen) {
  create_with(1);
  ASSERT_TRUE(Gallery::open_or_create(folder / "other.db", key_file).enroll("0", palm(7)));
  run_sql("ATTACH '" + (folder / "other.db").string() +
          "' AS other; REPLACE INTO records SELECT * FROM other.records; REPLACE INTO templates SELECT * "
          "FROM other.templates");
  EXPECT_TRUE(throws([&] { return open().verify("0", palm(7, 1)); }, ErrorCode::damaged_gallery));
}

TEST_F(GallerySafety, ARuinedPageCostsOnlyThePeopleOnIt) {
  const std::string sealed =
      as_string(create_with(12).content().vault.read().rows->person("4")->record.sealed);
  std::string bytes = folder.read("data/gallery.db");
  bytes.replace(bytes.find(sealed) / 4096 * 4096, 4096, 4096, '\0');
  folder.write("data/gallery.db", bytes);
  const Gallery gallery = open();
  const GalleryCheck found = check(gallery);
  EXPECT_THAT(found.damaged, ElementsAre("3", "4", "5"));
  EXPECT_FALSE(found.faults.empty());
  for (const int hand : {0, 6, 11}) EXPECT_EQ(gallery.identify(palm(hand, 1)).match, std::to_string(hand));
  const GalleryCheck copied = copy(gallery, folder / "rescued.db");
  EXPECT_EQ(copied.damaged, found.damaged);
  EXPECT_THAT(copied.faults, IsEmpty());
}

TEST_F(GallerySafety, NothingIsInTheClearAndRemovalLeavesNoTrace) {
  Gallery gallery = create();
  const Gallery keeps_the_log_open = open();
  constexpr std::size_t kPiece = 24;
  std::vector<std::string> forbidden;
  const auto forbid_rows_of = [&](const std::string& id) {
    const auto rows = gallery.content().vault.read().rows->person(id);
    forbidden.push_back(as_string(rows->record.sealed));
    for (const Bytes& sealed : rows->templates) forbidden.push_back(as_string(sealed));
  };
  const auto traces = [&] {
    std::unordered_set<std::string_view> pieces;
    for (const std::string_view whole : forbidden)
      for (std::size_t at = 0; at + kPiece <= whole.size(); at += kPiece)
        pieces.insert(whole.substr(at, kPiece));
    const std::string bytes = all_bytes();
    int found = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at)
      found += pieces.contains(std::string_view(bytes).substr(at, kPiece));
    return found;
  };
  std::mt19937 dice(1);
  for (int step = 0; step < 60; ++step) {
    const std::uint32_t hand = step < 30 ? step : dice() % 30;
    if (step >= 30) forbid_rows_of(std::to_string(hand));
    const auto sample = palm(hand, step);
    ASSERT_TRUE(gallery.enroll(std::to_string(hand), sample));
    forbidden.push_back(as_string(sample[0].to_bytes()));
  }
  for (int hand = 0; hand < 30; ++hand)
    if (hand % 3 != 0) forbid_rows_of(std::to_string(hand));
  ASSERT_GT(traces(), 0);
  for (int hand = 0; hand < 30; ++hand)
    if (hand * 7 % 30 % 3 != 0) gallery.remove(std::to_string(hand * 7 % 30));
  EXPECT_EQ(traces(), 0);
}

TEST_F(GallerySafety, ACopyIsWholeAndNeverOverwrites) {
  Gallery gallery = create_with(3);
  EXPECT_EQ(copy(gallery, folder / "copy.db").people, 3);
  gallery.remove("1");
  EXPECT_TRUE(
      throws([&] { return copy(gallery, folder / "copy.db"); }, ErrorCode::unwritable_file, "exists"));
  EXPECT_TRUE(throws([&] { return copy(gallery, key_file); }, ErrorCode::unwritable_file, "exists"));
  EXPECT_EQ(Gallery::open(folder / "copy.db", key_file).identify(palm(1, 1)).match, "1");
}

TEST_F(GallerySafety, RekeyShutsOutTheOldKeyAndStrandsNothing) {
  Gallery gallery = create_with(2);
  const Gallery running = open();
  ASSERT_EQ(running.load(), 2);
  copy(gallery, folder / "backup.db");
  fs::copy_file(key_file, folder / "old key");
  const store::Header old_header = gallery.content().vault.read().rows->header();
  rekey(gallery);

  EXPECT_TRUE(throws([&] { return Gallery::open(file, folder / "old key"); }, ErrorCode::invalid_key));
  const gallery::Sealer old_data_key(old_header, Key::load(folder / "old key"), "old");
  EXPECT_FALSE(old_data_key.open(*gallery.content().vault.read().rows->person("1")));
  for (const Gallery& each : {running, open(), Gallery::open(folder / "backup.db", key_file)})
    EXPECT_EQ(each.identify(palm(1, 1)).match, "1");
}

TEST_F(GallerySafety, AKeyWithARelativeNameIsFoundAgainAfterAChangeOfFolder) {
  create_with(1);
  const fs::path start = fs::current_path();
  fs::current_path(folder.path());
  Gallery gallery = Gallery::open(file, "keys/key");
  fs::current_path(start);
  rekey(gallery);
  EXPECT_TRUE(gallery.verify("0", palm(0, 1)).match);
}

// Written from docs/formats.md, as an engine numbered 0 with 3-byte codes would have written it.
TEST_F(GallerySafety, CodesOfAnOlderEngineAreDerivedAgainFromTheRegions) {
  Gallery gallery = create();
  {
    const auto [rows, view] = gallery.content().vault.write();
    const store::Header header = rows->header();
    const Secret data_key = *unwrap(header.wrapped_key, gallery.key(), header.identity, file);
    const auto seal = [&](const std::string& plain, const std::string& context) {
      const std::string bound = as_string(header.identity) + context + "old";
      return data_key.seal(std::as_bytes(std::span(plain)), std::as_bytes(std::span(bound)));
    };
    store::PersonRows person{{"old", 0, seal(std::string("\1\0\1\0\0\0\0\0\0\0xyz", 13), "R")}, 1};
    Template::Content stale = made_up({1}).content();
    stale.code = made_up({2}).content().code;
    std::string saved = as_string(write_template(stale));
    saved[10] = saved[11] = 0;
    const std::uint32_t checksum = crc32(0, reinterpret_cast<const Bytef*>(saved.data()), saved.size() - 4);
    saved.replace(saved.size() - 4, 4, reinterpret_cast<const char*>(&checksum), 4);
    person.templates = {
        seal(saved, 'T' + as_string(ByteSpan(person.record.sealed).last(16)) + std::string(3, '\0'))};
    rows->put(person);
    rows->commit();
  }
  for (const std::size_t outdated : {1, 0}) {
    EXPECT_EQ(open().identify(palm(1, 1)).match, "old");
    EXPECT_FALSE(gallery.verify("old", palm(2, 1)).match);
    EXPECT_EQ(check(gallery).outdated, outdated);
    EXPECT_EQ(upgrade(gallery), outdated);
  }
}

TEST_F(GallerySafety, UpkeepReportsItsProgressAndChangesNothingIfThatStopsIt) {
  Gallery gallery = create_with(3);
  const auto stop_at_the_second = [](std::uint64_t done, std::uint64_t) {
    if (done == 2) throw std::domain_error("stopped");
  };
  EXPECT_THROW(copy(gallery, folder / "copy.db", stop_at_the_second), std::domain_error);
  EXPECT_FALSE(exists(folder / "copy.db"));
  EXPECT_THROW(rekey(gallery, stop_at_the_second), std::domain_error);
  EXPECT_THROW(upgrade(gallery, stop_at_the_second), std::domain_error);
  std::pair<std::uint64_t, std::uint64_t> last;
  EXPECT_TRUE(
      copy(gallery, folder / "copy.db", [&](auto done, auto total) { last = {done, total}; }).is_sound());
  EXPECT_THAT(last, testing::Pair(6, 6));
}

// The fixture is never made again: every release must open it as it is.
TEST_F(GallerySafety, OpensTheGalleryOfTheFirstRelease) {
  fs::copy(fs::path(THENAR_TEST_FOLDER) / "gallery/fixtures", folder / "data");
  Gallery gallery = Gallery::open(file, folder / "data/key");
  EXPECT_TRUE(check(gallery).is_sound());
  EXPECT_THAT(ids_in(gallery), ElementsAre("both traits", "two hands", "waived ✋"));
  EXPECT_EQ(gallery.identify(both(1, 1)).match, "both traits");
  EXPECT_EQ(gallery.identify(palm(1, 1)).match, std::nullopt);
  EXPECT_EQ(gallery.identify(palm(3, 1)).match, "two hands");
  EXPECT_TRUE(gallery.verify("waived ✋", palm(4, 1)).match);
  EXPECT_TRUE(gallery.enroll("new", palm(5)));

  const Access access(gallery);
  EXPECT_EQ(access
                .authenticate(
                    "thn_7e69fad6db27115630ea6a98c00aeb18f393499e7958c60edc84813642b948df0189a239f0b5521b")
                .token.name,
            "door");
  const auto events = access.audit({}, {});
  ASSERT_EQ(events.size(), 1);
  EXPECT_EQ(events[0].action, "token_create");
}

TEST_F(GallerySafety, AReadOnlyFolderCanBeSearchedButNotWritten) {
  create_with(2);
  fs::copy_file(key_file, folder / "data/key");
  const auto open_to_read = fs::perms::owner_read | fs::perms::others_read;
  for (const char* name : {"data/key", "data/gallery.db"}) fs::permissions(folder / name, open_to_read);
  for (const char* name : {"data", "."})
    fs::permissions(folder / name, open_to_read | fs::perms::owner_exec | fs::perms::others_exec);
  EXPECT_EQ(
      ending_of(start_process([&] {
        constexpr uid_t kNobody = 65534;  // Permissions do not hold for root.
        if (geteuid() == 0 && (setgroups(0, nullptr) != 0 || setgid(kNobody) != 0 || setuid(kNobody) != 0))
          return false;
        Gallery gallery = Gallery::open(file, folder / "data/key");
        return gallery.identify(palm(1, 1)).match == "1" &&
               throws([&] { return gallery.enroll("2", palm(2)); }, ErrorCode::unwritable_file,
                      "read-only") &&
               throws([&] { return Gallery::open_or_create(file + "2", folder / "data/key"); },
                      ErrorCode::unwritable_file);
      })),
      0);
  for (const char* name : {".", "data"}) fs::permissions(folder / name, fs::perms::owner_all);
}

// While it lives, SQLite's writes fail for lack of space once a number of them have been let through.
class FullDisk {
 public:
  explicit FullDisk(int writes) {
    writes_left = writes;
    const auto limited = +[](int descriptor, const void* bytes, std::size_t size, off_t at) -> ssize_t {
      if (writes_left-- > 0) return pwrite(descriptor, bytes, size, at);
      errno = ENOSPC;
      return -1;
    };
    for (const char* call : {"pwrite", "pwrite64"})
      files_->xSetSystemCall(files_, call, reinterpret_cast<sqlite3_syscall_ptr>(limited));
  }
  FullDisk(const FullDisk&) = delete;
  FullDisk& operator=(const FullDisk&) = delete;
  ~FullDisk() { files_->xSetSystemCall(files_, nullptr, nullptr); }

 private:
  static inline int writes_left = 0;
  sqlite3_vfs* files_ = sqlite3_vfs_find(nullptr);
};

TEST_F(GallerySafety, AFullDiskAtAnyWriteLosesNothingAndStoresNoPart) {
  Gallery gallery = create_with(1);
  const auto samples = both(1);
  int writes = 0;
  for (;; ++writes) {
    {
      const FullDisk disk(writes);
      if (!throws([&] { return gallery.enroll("1", samples); }, ErrorCode::unwritable_file, "no room")) break;
    }
    ASSERT_THAT(ids_in(open()), ElementsAre("0"));
    ASSERT_EQ(gallery.identify(samples).match, std::nullopt);
  }
  EXPECT_GT(writes, 10);
  EXPECT_EQ(gallery.identify(samples).match, "1");
  {
    const FullDisk disk(12);
    EXPECT_TRUE(
        throws([&] { return copy(gallery, folder / "backups/copy.db"); }, ErrorCode::unwritable_file));
  }
  EXPECT_TRUE(fs::is_empty(folder / "backups"));
  EXPECT_TRUE(check(gallery).is_sound());
}

TEST_F(GallerySafety, ProcessesWritingAtOnceAllLandButOneHandLandsOnce) {
  std::vector<pid_t> writers;
  writers.reserve(4);
  for (int nth = 0; nth < 4; ++nth) {
    writers.push_back(start_process([&] {
      Gallery gallery = create();
      for (int n = 0; n < 10; ++n) {
        static_cast<void>(gallery.enroll("shared " + std::to_string(10 * nth + n), palm(100 + n, nth)));
        if (!gallery.enroll(std::to_string(10 * nth + n), palm(10 * nth + n))) return false;
      }
      return true;
    }));
  }
  for (const pid_t writer : writers) EXPECT_EQ(ending_of(writer), 0);
  EXPECT_EQ(open().list().size(), 50);
}

TEST_F(GallerySafety, KilledAtRandomItKeepsAllThatItAcknowledgedAndNoPart) {
  // Step n enrols n with three samples and then removes n - kKept, so that the gallery stays small.
  constexpr int kKept = 3;
  std::array<std::vector<Template>, 16> hands;
  for (std::uint32_t n = 0; n < hands.size(); ++n) hands[n] = joined(both(n), palm(n, 1));
  std::mt19937 dice(1);
  int next = 0;
  for (int round = 0; round < 200; ++round) {
    std::array<int, 2> pipe_ends{};
    ASSERT_EQ(pipe(pipe_ends.data()), 0);
    const pid_t child = start_process([&] {
      const auto signal_parent = [&] { return write(pipe_ends[1], "+", 1) == 1; };
      signal_parent();
      Gallery gallery = create();
      if (round % 5 == 4) rekey(gallery);
      for (int n = next;
           gallery.enroll(std::to_string(n), hands[n % hands.size()], {.allow_duplicate = true}) &&
           signal_parent();
           ++n)
        for (const std::string& id : ids_in(gallery))
          if (std::stoi(id) <= n - kKept) gallery.remove(id);
      return false;
    });
    close(pipe_ends[1]);
    const auto hears = [&] {
      char signal = 0;
      return read(pipe_ends[0], &signal, 1) == 1;
    };
    ASSERT_TRUE(hears());
    // Waiting for an enrolment in some rounds keeps the kills among the writes on a slow machine too.
    if (round % 5 == 1 && hears()) ++next;
    std::this_thread::sleep_for(std::chrono::microseconds(dice() % 8000));
    kill(child, SIGKILL);
    ASSERT_EQ(ending_of(child), 128 + SIGKILL);
    while (hears()) ++next;
    close(pipe_ends[0]);

    // In half the rounds the next writer meets the wreck, and this looks only afterwards.
    if (next == 0 || dice() % 2 == 0) continue;
    const Gallery gallery = open();
    ASSERT_TRUE(check(gallery).is_sound()) << "round " << round;
    std::set<int> held;
    for (const Person& person : gallery.list()) {
      ASSERT_EQ(person.hands.at(0).palms + person.hands.at(0).veins, 3);
      held.insert(std::stoi(person.id));
    }
    for (int n = std::max(0, next - kKept); n < next; ++n) ASSERT_TRUE(held.contains(n)) << "round " << round;
  }
  EXPECT_GE(next, 40);
}

}  // namespace
}  // namespace thenar::test
