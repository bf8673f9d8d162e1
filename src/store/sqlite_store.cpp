#include "store/sqlite_store.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <mutex>
#include <thread>

#include "base/file.hpp"
#include "store/sqlite_transaction.hpp"
#include "thenar/result.hpp"

namespace thenar::store {
namespace {

namespace fs = std::filesystem;
using sqlite::Connection;

constexpr int kApplicationId = 0x54484E47;  // "THNG"
constexpr int kFormatVersion = 1;

// With pages of this size no two templates share one, so a deleted template's pages are all zeroed whole.
constexpr std::string_view kSchema = R"(
  PRAGMA page_size = 4096;
  PRAGMA journal_mode = OFF;
  PRAGMA application_id = {};
  PRAGMA user_version = {};
  CREATE TABLE gallery (identity BLOB NOT NULL, wrapped_key BLOB NOT NULL, latest INTEGER NOT NULL);
  CREATE TABLE people (id TEXT PRIMARY KEY, version INTEGER NOT NULL, traits INTEGER NOT NULL) WITHOUT ROWID;
  CREATE INDEX people_by_traits ON people (traits, version);
  CREATE TABLE records (version INTEGER PRIMARY KEY, id BLOB NOT NULL, sealed BLOB NOT NULL);
  CREATE TABLE templates (number INTEGER PRIMARY KEY, sealed BLOB NOT NULL);
  CREATE TABLE retired (version INTEGER PRIMARY KEY, record INTEGER NOT NULL);
  CREATE TABLE notes (key TEXT PRIMARY KEY, expires INTEGER NOT NULL, sealed BLOB NOT NULL) WITHOUT ROWID;
  CREATE TABLE events (number INTEGER PRIMARY KEY, time INTEGER NOT NULL, sealed BLOB NOT NULL);
  CREATE INDEX events_by_time ON events (time);
  INSERT INTO gallery VALUES (x'', x'', 0);
)";

fs::path log_of(fs::path file) { return file += "-wal"; }

// Which file a name leads to, if any.
using Inode = std::optional<std::pair<dev_t, ino_t>>;
Inode inode_of(const fs::path& file) {
  struct stat status = {};
  return stat(file.c_str(), &status) == 0 ? Inode({status.st_dev, status.st_ino}) : std::nullopt;
}

void check_format(Connection& connection) {
  const auto number = [&](const char* pragma) {
    auto rows = connection.query(pragma);
    return rows.next() ? rows.integer(0) : 0;
  };
  if (number("PRAGMA application_id") != kApplicationId)
    throw Error(ErrorCode::invalid_gallery, connection.name() + ": not a Thenar gallery");
  if (const auto format = number("PRAGMA user_version"); format != kFormatVersion) {
    throw Error(ErrorCode::invalid_gallery,
                fmt::format("{}: the gallery's format ({}) needs a newer Thenar", connection.name(), format));
  }
}

class SqliteStore final : public Store {
 public:
  explicit SqliteStore(const fs::path& file)
      : name_(file.string()), file_(weakly_canonical(absolute(file))), inode_(inode_of(file_)) {
    borrow();
  }

  std::string name() const override { return name_; }
  std::unique_ptr<Snapshot> read(const Expected& /*expected*/) override { return begin_reading(borrow()); }

  std::unique_ptr<Transaction> write(const Expected& /*expected*/) override {
    if (is_frozen()) throw Error(ErrorCode::unwritable_file, name_ + ": the gallery's folder is read-only");
    // SQLite's own way to wait is to sleep and try again, which would idle this process's other writers.
    auto turn = std::make_shared<std::unique_lock<std::timed_mutex>>(
        writing_, std::chrono::system_clock::now() + sqlite::kPatience);
    if (!turn->owns_lock())
      throw Error(ErrorCode::gallery_unavailable,
                  name_ + ": a long change is holding the gallery; try again");
    auto connection = borrow();
    Connection* lent = connection.get();
    return begin_writing({lent, [turn, connection](Connection*) mutable { connection.reset(); }});
  }

  void purge() override {
    using namespace std::chrono_literals;
    const auto connection = borrow();
    const auto deadline = std::chrono::steady_clock::now() + sqlite::kPatience;
    // A checkpoint shuts out writers while it waits for readers, and a backup reads for minutes. So it waits
    // in spells, with pauses in which writers get their turn.
    for (auto spell = 10ms; std::chrono::steady_clock::now() < deadline;
         spell = std::min(2 * spell, 1000ms)) {
      connection->allow(spell);
      if (auto rows = connection->query("PRAGMA wal_checkpoint(TRUNCATE)");
          rows.next() && rows.integer(0) == 0)
        return;
      std::this_thread::sleep_for(spell);
    }
    throw Error(ErrorCode::gallery_unavailable,
                name_ +
                    ": the change is made, but the old data stays in the files while another process "
                    "reads them; repeat the command when that has finished");
  }

  void await_change(std::chrono::milliseconds most) override { std::this_thread::sleep_for(most); }

 private:
  // Without a log nobody is writing, and in a read-only folder the files for locking cannot be made.
  bool is_frozen() const {
    return access(file_.parent_path().c_str(), W_OK) != 0 && is_missing(log_of(file_));
  }

  std::unique_ptr<Connection> connect(Connection::Access access) const {
    auto connection = std::make_unique<Connection>(file_, name_, access);
    check_format(*connection);
    connection->run_script(
        "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA cell_size_check = ON");
    // Pages that are read pass through few enough buffers to stay in the processor's cache.
    connection->run_script("PRAGMA cache_size = 64; PRAGMA cache_spill = 500");
    return connection;
  }

  std::unique_ptr<Connection> take_idle() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return nullptr;
    auto connection = std::move(idle_.back());
    idle_.pop_back();
    return connection;
  }

  std::shared_ptr<Connection> borrow() {
    // SQLite would go on in the file that it has open, and acknowledge changes that nobody else will see.
    if (inode_of(file_) != inode_) {
      throw Error(ErrorCode::gallery_unavailable,
                  name_ + ": the file was moved, deleted or replaced while in use; open the gallery again");
    }
    auto connection = take_idle();
    if (connection) connection->allow(sqlite::kPatience);
    if (!connection && is_frozen()) return connect(Connection::Access::frozen);
    if (!connection) connection = connect(Connection::Access::shared);
    return {connection.release(), [this](Connection* borrowed) {
              std::unique_ptr<Connection> returned(borrowed);
              if (!returned->roll_back()) return;
              const std::scoped_lock lock(mutex_);
              idle_.push_back(std::move(returned));
            }};
  }

  std::string name_;
  fs::path file_;
  Inode inode_;
  std::timed_mutex writing_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Connection>> idle_;
};

}  // namespace

std::unique_ptr<Store> open_sqlite(const fs::path& file) {
  if (is_missing(file)) {
    throw Error(ErrorCode::no_gallery,
                file.string() + ": there is no such gallery; check the name, or enrol someone to start one");
  }
  if (std::error_code failure; !is_regular_file(file, failure)) {
    throw Error(
        failure ? ErrorCode::unreadable_file : ErrorCode::invalid_gallery,
        fmt::format("{}: {}", file.string(), failure ? failure.message() : "not a file, so not a gallery"));
  }
  return std::make_unique<SqliteStore>(file);
}

bool create_sqlite(const fs::path& file, const std::function<void(Transaction&)>& fill) {
  // In this order, since a gallery that another process is making appears before its log.
  const bool has_log = !is_missing(log_of(file));
  if (!is_missing(file)) return false;
  if (has_log) {
    // SQLite would play the old log into the new file.
    throw Error(
        ErrorCode::invalid_gallery,
        log_of(file).string() + ": this log has lost its gallery; put the gallery back, or delete the log");
  }
  make_private_folder_for(file);
  OutputFile made(file, OutputFile::Readers::owner);
  {
    const auto connection = std::make_shared<Connection>(made.draft(), file.string());
    connection->run_script(fmt::format(kSchema, kApplicationId, kFormatVersion));
    const auto transaction = begin_writing(connection);
    fill(*transaction);
    transaction->commit();
    connection->run_script("PRAGMA journal_mode = WAL");
  }
  return made.commit_if_new();
}

}  // namespace thenar::store
