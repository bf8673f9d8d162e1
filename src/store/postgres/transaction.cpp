#include "store/postgres/transaction.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "seal/secret.hpp"

namespace thenar::store::postgres {
namespace {

constexpr std::int64_t kFormat = 1;
constexpr std::int64_t kWritersLock = 0x5448454E41520001;  // "THENAR", 1

// Ids and keys are bytes, so that no encoding or collation of the database touches them. Sealed values cannot
// be compressed. Records stay in their rows as far as they fit, since a load reads them all, and templates,
// which never fit, are kept apart.
constexpr std::array kTables = {
    R"(CREATE TABLE thenar.gallery (format bigint NOT NULL, identity bytea NOT NULL, wrapped_key bytea NOT NULL,
         latest bigint NOT NULL, stamp bigint NOT NULL))",
    R"(CREATE TABLE thenar.people (version bigint PRIMARY KEY, traits bigint NOT NULL, id bytea NOT NULL UNIQUE,
         record bytea NOT NULL, templates bytea[] NOT NULL) WITH (toast_tuple_target = 8160))",
    "ALTER TABLE thenar.people ALTER record SET STORAGE EXTERNAL, ALTER templates SET STORAGE EXTERNAL",
    "CREATE INDEX people_by_traits ON thenar.people (traits, version)",
    "CREATE TABLE thenar.retired (version bigint PRIMARY KEY, record bigint NOT NULL)",
    "CREATE TABLE thenar.commits (version bigint PRIMARY KEY, stamp bigint NOT NULL)",
    "CREATE TABLE thenar.notes (key bytea PRIMARY KEY, expires bigint NOT NULL, sealed bytea NOT NULL)",
    "CREATE TABLE thenar.events (number bigint PRIMARY KEY, time bigint NOT NULL, sealed bytea NOT NULL)",
    "CREATE INDEX events_by_time ON thenar.events (time)",
    // ANALYZE would keep copies of these, which outlast a removal, and megabytes of which each session reads.
    "ALTER TABLE thenar.people ALTER id SET STATISTICS 0, ALTER record SET STATISTICS 0, "
    "ALTER templates SET STATISTICS 0",
    "ALTER TABLE thenar.notes ALTER key SET STATISTICS 0, ALTER sealed SET STATISTICS 0",
    "ALTER TABLE thenar.events ALTER sealed SET STATISTICS 0"};

Value limit_of(std::size_t most) { return static_cast<std::int64_t>(std::min<std::size_t>(most, INT64_MAX)); }

std::int64_t first_integer(Rows rows) { return rows.next() ? rows.integer(0) : 0; }

Record record_in(const Rows& row) { return {std::string(row.text(0)), row.integer(1), row.bytes(2)}; }

std::optional<Record> first_record(Rows rows) {
  return rows.next() ? std::optional(record_in(rows)) : std::nullopt;
}

std::optional<PersonRows> first_person(Rows rows) {
  if (!rows.next()) return std::nullopt;
  return PersonRows{record_in(rows), static_cast<int>(rows.integer(3)), rows.list(4)};
}

std::vector<Record> records_in(Rows rows) {
  std::vector<Record> all;
  while (rows.next()) all.push_back(record_in(rows));
  return all;
}

std::int64_t random_stamp() {
  std::int64_t stamp = 0;
  std::memcpy(&stamp, Secret::random().bytes().data(), sizeof stamp);
  return stamp;
}

class PostgresTransaction final : public Transaction {
 public:
  // `ending` is the statement to send if it never commits.
  PostgresTransaction(std::shared_ptr<Connection> connection, const char* ending)
      : db_(std::move(connection)), ending_(ending) {}
  PostgresTransaction(const PostgresTransaction&) = delete;
  PostgresTransaction& operator=(const PostgresTransaction&) = delete;
  ~PostgresTransaction() override {
    if (ending_ != nullptr) db_->leave_with(ending_);
  }

  // Each later statement sees all that the last holder committed, which an older snapshot would not. The
  // server ends the session if it then hears nothing for `stall`.
  void take_the_lock(std::chrono::milliseconds stall) {
    db_->allow(db_->address().for_a_write());
    db_->queue("BEGIN ISOLATION LEVEL READ COMMITTED");
    db_->queue(
        "SELECT pg_advisory_xact_lock($1), set_config('idle_in_transaction_session_timeout', $2::text, true)",
        {kWritersLock, stall.count()});
  }

  bool read_header(History& history, const History::Point& before, const Expected& expected) {
    for (const std::string& key : expected.notes) fetched_.push_back({kNoteByKey, key});
    if (!expected.person.empty()) fetched_.push_back({kPersonById, std::string(expected.person)});
    if (!expected.record.empty()) fetched_.push_back({kRecordById, std::string(expected.record)});
    if (expected.last_event) fetched_.push_back({kLastEvent});
    for (const Fetched& wanted : fetched_) db_->ask(wanted.sql, {wanted.key});
    db_->ask(
        "SELECT format, identity, wrapped_key, latest, stamp, current_setting('transaction_read_only') "
        "FROM thenar.gallery");
    auto answers = db_->answers(fetched_.size() + 1);
    for (std::size_t nth = 0; nth < fetched_.size(); ++nth) fetched_[nth].rows = std::move(answers[nth]);

    Rows& rows = answers.back();
    if (!rows.next()) db_->fail("the gallery has lost its header, or is being restored");
    check_format(db_->address(), rows.integer(0));
    // A standby, or a primary that has been fenced off, may still hold someone who has been removed.
    if (rows.text(5) != "off") db_->fail("the database is read-only, so it may be out of date");
    committed_ = rows.integer(3);
    const auto era = history.era_of({committed_, rows.integer(4)}, before, [&](Version version) {
      return first_integer(db_->query("SELECT stamp FROM thenar.commits WHERE version = $1", {version}));
    });
    header_ = {rows.bytes(1), rows.bytes(2), committed_, era.value_or(0)};
    return era.has_value();
  }

  Header header() override { return header_; }

  std::optional<Record> record(std::string_view id) override {
    return first_record(look_up(kRecordById, id));
  }

  std::optional<PersonRows> person(std::string_view id) override {
    return first_person(look_up(kPersonById, id));
  }

  std::vector<std::optional<Record>> records(std::span<const std::string> ids) override {
    std::vector<std::optional<Record>> all;
    for (const std::string& id : ids) db_->ask(kRecordById, {id});
    for (Rows& rows : db_->answers(ids.size())) all.push_back(first_record(std::move(rows)));
    return all;
  }

  std::vector<std::optional<PersonRows>> people(std::span<const std::string> ids) override {
    std::vector<std::optional<PersonRows>> all;
    for (const std::string& id : ids) db_->ask(kPersonById, {id});
    for (Rows& rows : db_->answers(ids.size())) all.push_back(first_person(std::move(rows)));
    return all;
  }

  std::vector<std::string> ids(std::string_view after, std::size_t most) override {
    std::vector<std::string> all;
    auto rows = db_->query("SELECT id FROM thenar.people WHERE id > $1 ORDER BY id LIMIT $2",
                           {after, limit_of(most)});
    while (rows.next()) all.emplace_back(rows.text(0));
    return all;
  }

  // The walk that SQLite's store takes, in one round trip. Comparing pairs ties it to the index of traits.
  std::vector<Record> sample(int trait_bit, std::size_t most) override {
    return records_in(db_->query(R"(
      WITH RECURSIVE walk (taken, version, before) AS (
        SELECT 0::bigint, 0::bigint, $3
        UNION ALL
        SELECT taken + 1, found, found - CASE WHEN 2 * (taken + 1) >= $2 THEN (found - 1) / ($2 - taken) ELSE 0 END
        FROM walk, LATERAL (
          SELECT max(last.version) AS found FROM (VALUES ($1), (3)) AS wanted (traits), LATERAL (
            SELECT traits, version FROM thenar.people WHERE (traits, version) < (wanted.traits, before)
            ORDER BY traits DESC, version DESC LIMIT 1) AS last
          WHERE last.traits = wanted.traits) AS step
        WHERE taken < $2 AND found IS NOT NULL)
      SELECT id, version, record
      FROM walk, LATERAL (SELECT id, record FROM thenar.people WHERE version = walk.version LIMIT 1) AS person
      ORDER BY taken)",
                                 {trait_bit, limit_of(most), header_.latest + 1}));
  }

  std::vector<Record> written_since(Version after, std::size_t most) override {
    return records_in(db_->query(
        "SELECT id, version, record FROM thenar.people WHERE version > $1 AND version <= $2 ORDER BY version "
        "LIMIT $3",
        {after, header_.latest, limit_of(most)}));
  }

  std::vector<Version> retired_since(Version after) override {
    std::vector<Version> versions;
    auto rows = db_->query("SELECT record FROM thenar.retired WHERE version > $1 ORDER BY version", {after});
    while (rows.next()) versions.push_back(rows.integer(0));
    return versions;
  }

  std::optional<Note> note(std::string_view key) override {
    auto rows = look_up(kNoteByKey, key);
    if (!rows.next()) return std::nullopt;
    return Note{std::string(key), rows.integer(0), rows.bytes(1)};
  }

  std::vector<Note> notes(std::string_view after, std::size_t most) override {
    std::vector<Note> all;
    auto rows =
        db_->query("SELECT key, expires, sealed FROM thenar.notes WHERE key > $1 ORDER BY key LIMIT $2",
                   {after, limit_of(most)});
    while (rows.next()) all.push_back({std::string(rows.text(0)), rows.integer(1), rows.bytes(2)});
    return all;
  }

  // Adding zero keeps the planner from a column's index.
  std::vector<Event> events(const EventRange& wanted, std::size_t most) override {
    EventRange range = wanted;
    if (range.is_by_time_alone()) {
      auto ends =
          chore("SELECT min(number + 0), max(number + 0) FROM thenar.events WHERE time >= $1 AND time < $2",
                {range.from, range.to});
      if (ends.next())
        std::tie(range.after, range.before) = std::pair(ends.integer(0) - 1, ends.integer(1) + 1);
    }
    auto rows = chore(range.newest_first ? R"(
      SELECT number, time, sealed FROM thenar.events
      WHERE number > $1 AND number < $2 AND time + 0 >= $3 AND time + 0 < $4 ORDER BY number DESC LIMIT $5)"
                                         : R"(
      SELECT number, time, sealed FROM thenar.events
      WHERE number > $1 AND number < $2 AND time + 0 >= $3 AND time + 0 < $4 ORDER BY number LIMIT $5)",
                      {range.after, range.before, range.from, range.to, limit_of(most)});
    std::vector<Event> all;
    while (rows.next()) all.push_back({rows.integer(0), rows.integer(1), rows.bytes(2)});
    return all;
  }

  std::int64_t last_event() override { return first_integer(look_up(kLastEvent, "")); }

  // What a restore that stopped early, or a hand edit, leaves. Pages are for PostgreSQL's own tools to check.
  std::vector<std::string> faults() override {
    std::vector<std::string> all;
    auto rows = chore(R"(
      SELECT 'the index ' || name || ' is missing or invalid'
      FROM unnest(ARRAY['people_pkey', 'people_id_key', 'people_by_traits', 'retired_pkey', 'commits_pkey',
        'notes_pkey', 'events_pkey', 'events_by_time']) AS name
      WHERE NOT EXISTS (SELECT FROM pg_index WHERE indexrelid = to_regclass('thenar.' || name) AND indisvalid)
      UNION ALL
      SELECT 'a crash would empty the unlogged table ' || relname FROM pg_class
      WHERE relnamespace = 'thenar'::regnamespace AND relkind = 'r' AND relpersistence <> 'p'
      UNION ALL
      SELECT 'some people are newer than the header' WHERE (SELECT max(version) FROM thenar.people) > $1)",
                      {header_.latest});
    while (rows.next()) all.emplace_back(rows.text(0));
    return all;
  }

  // The old record is retired under the new one's version, so that there is no answer to wait for.
  void put(const PersonRows& person) override {
    const Version version = ++header_.latest;
    change(kRetireById, {person.record.id, version});
    change("INSERT INTO thenar.people VALUES ($1, $2, $3, $4, $5)",
           {version, person.traits, person.record.id, person.record.sealed, person.templates});
  }

  bool remove(std::string_view id) override {
    fetched_.clear();
    if (!db_->query(kRetireById, {id, header_.latest + 1}).next()) return false;
    ++header_.latest;
    return true;
  }

  void reseal(const PersonRows& person) override {
    change("UPDATE thenar.people SET record = $2, templates = $3 WHERE version = $1",
           {person.record.version, person.record.sealed, person.templates});
  }

  void put_note(const Note& note) override {
    change(
        "INSERT INTO thenar.notes VALUES ($1, $2, $3) ON CONFLICT (key) DO UPDATE SET expires = $2, sealed = "
        "$3",
        {note.key, note.expires, note.sealed});
  }

  void put_event(const Event& event) override {
    change(
        "INSERT INTO thenar.events VALUES ($1, $2, $3) ON CONFLICT (number) DO UPDATE SET time = $2, sealed "
        "= $3",
        {event.number, event.time, event.sealed});
  }

  void remove_note(std::string_view key) override {
    change("DELETE FROM thenar.notes WHERE key = $1", {key});
  }

  void forget(Instant now, Instant events_before) override {
    change("DELETE FROM thenar.notes WHERE expires <= $1", {now});
    chore("WITH gone AS (DELETE FROM thenar.events WHERE time < $1) SELECT 0", {events_before});
  }

  void set_keys(const Header& header) override {
    header_.identity = header.identity;
    header_.wrapped_key = header.wrapped_key;
    change("UPDATE thenar.gallery SET identity = $1, wrapped_key = $2",
           {header.identity, header.wrapped_key});
  }

  void commit() override {
    if (header_.latest != committed_) {
      db_->queue(R"(
        WITH logged AS (INSERT INTO thenar.commits VALUES ($1, $2))
        UPDATE thenar.gallery SET latest = $1, stamp = $2)",
                 {header_.latest, random_stamp()});
      db_->queue("NOTIFY thenar");
    }
    db_->queue("COMMIT");
    db_->finish();
    ending_ = nullptr;
  }

 private:
  struct Fetched {
    const char* sql;
    std::string key;
    Rows rows{nullptr};
  };

  static constexpr const char* kNoteByKey = "SELECT expires, sealed FROM thenar.notes WHERE key = $1";
  // Its key is not used.
  static constexpr const char* kLastEvent = "SELECT max(number) FROM thenar.events";
  static constexpr const char* kRecordById = "SELECT id, version, record FROM thenar.people WHERE id = $1";
  static constexpr const char* kPersonById =
      "SELECT id, version, record, traits, templates FROM thenar.people WHERE id = $1";
  static constexpr const char* kRetireById = R"(
    WITH gone AS (DELETE FROM thenar.people WHERE id = $1 RETURNING version)
    INSERT INTO thenar.retired SELECT $2, version FROM gone RETURNING record)";

  Rows look_up(const char* sql, std::string_view key) {
    const auto early =
        std::ranges::find_if(fetched_, [&](const Fetched& one) { return one.sql == sql && one.key == key; });
    if (early == fetched_.end()) return db_->query(sql, {key});
    Rows rows = std::move(early->rows);
    fetched_.erase(early);
    return rows;
  }

  void change(const char* sql, Connection::Values values) {
    fetched_.clear();
    db_->queue(sql, values);
  }

  Rows chore(const char* sql, Connection::Values values) {
    return db_->query(db_->address().for_a_chore(), sql, values);
  }

  std::shared_ptr<Connection> db_;
  const char* ending_;
  std::vector<Fetched> fetched_;  // What was expected, until it is asked for or anything changes.
  Header header_;
  Version committed_ = 0;
};

}  // namespace

void check_format(const Address& address, std::int64_t format) {
  if (format == kFormat) return;
  throw Error(ErrorCode::invalid_gallery,
              fmt::format("{}: the gallery's format ({}) needs a newer Thenar", address.shown, format));
}

std::unique_ptr<Snapshot> begin_reading(const std::shared_ptr<Connection>& connection, History& history,
                                        const Expected& expected) {
  // A rollback would do as well, but those who watch a database count them as failures.
  auto snapshot = std::make_unique<PostgresTransaction>(connection, "COMMIT");
  const History::Point before = history.last();
  connection->queue("BEGIN ISOLATION LEVEL REPEATABLE READ");
  return snapshot->read_header(history, before, expected) ? std::move(snapshot) : nullptr;
}

std::unique_ptr<Transaction> begin_writing(const std::shared_ptr<Connection>& connection, History& history,
                                           const Expected& expected) {
  auto transaction = std::make_unique<PostgresTransaction>(connection, "ROLLBACK");
  const History::Point before = history.last();
  transaction->take_the_lock(connection->address().patience);
  return transaction->read_header(history, before, expected) ? std::move(transaction) : nullptr;
}

bool is_taken(Connection& connection) {
  return connection
      .query(
          "SELECT FROM pg_class WHERE relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = 'thenar') "
          "LIMIT 1")
      .next();
}

std::unique_ptr<Transaction> begin_creating(const std::shared_ptr<Connection>& connection) {
  // Asked first without the lock, so that a gallery which is there is never held up.
  if (is_taken(*connection)) return nullptr;
  auto transaction = std::make_unique<PostgresTransaction>(connection, "ROLLBACK");
  transaction->take_the_lock(connection->address().for_a_chore());
  if (is_taken(*connection)) return nullptr;
  // IF NOT EXISTS would ask for the right to make schemas even where an empty one has been provided.
  if (!connection->query("SELECT FROM pg_namespace WHERE nspname = 'thenar'").next())
    connection->queue("CREATE SCHEMA thenar");
  for (const char* sql : kTables) connection->queue(sql);
  connection->queue("INSERT INTO thenar.gallery VALUES ($1, '', '', 0, 0)", {kFormat});
  connection->finish();
  return transaction;
}

void evict_stalled_writer(Connection& connection) {
  connection.query(R"(
    SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND granted AND (classid::bigint << 32 | objid::bigint) = $1 AND objsubid = 1
      AND datname = current_database() AND usename = session_user
      AND wait_event_type = 'Client' AND state_change < now() - $2 * interval '1 millisecond')",
                   {kWritersLock, connection.address().patience.count()});
}

}  // namespace thenar::store::postgres
