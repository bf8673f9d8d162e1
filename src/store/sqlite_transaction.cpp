#include "store/sqlite_transaction.hpp"

#include <algorithm>
#include <limits>

#include "thenar/result.hpp"

namespace thenar::store {
namespace {

// A template's number is its record's version times this, plus its place in the record.
constexpr std::int64_t kNumbersPerRecord = 256;
constexpr int kBothTraits = 3;

std::int64_t as_limit(std::size_t most) {
  return static_cast<std::int64_t>(std::min<std::size_t>(most, std::numeric_limits<std::int64_t>::max()));
}

// False if `read` met a ruined page.
template <typename Read>
bool survives(const Read& read) {
  try {
    read();
    return true;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::damaged_gallery) throw;
    return false;
  }
}

class SqliteTransaction final : public Transaction {
 public:
  SqliteTransaction(std::shared_ptr<sqlite::Connection> connection, const char* begin)
      : db_(std::move(connection)) {
    db_->run(begin);
    // A snapshot dates from its first read.
    auto rows = db_->query("SELECT identity, wrapped_key, latest FROM gallery");
    if (!rows.next())
      throw Error(ErrorCode::damaged_gallery, db_->name() + ": the gallery has lost its header");
    header_ = {rows.bytes(0), rows.bytes(1), rows.integer(2)};
  }

  Header header() override { return header_; }

  std::optional<Record> record(std::string_view id) override {
    auto found = listing_of(id);
    if (!found) return std::nullopt;
    survives([&] { found->record.sealed = record_at(found->record.version).sealed; });
    return std::move(found->record);
  }

  std::optional<PersonRows> person(std::string_view id) override {
    auto found = listing_of(id);
    if (!found) return std::nullopt;
    survives([&] {
      found->record.sealed = record_at(found->record.version).sealed;
      auto rows = db_->query(
          "SELECT sealed FROM templates WHERE number >= ?1 * ?2 AND number < (?1 + 1) * ?2 ORDER BY number",
          found->record.version, kNumbersPerRecord);
      while (rows.next()) found->templates.push_back(rows.bytes(0));
    });
    return found;
  }

  std::vector<std::string> ids(std::string_view after, std::size_t most) override {
    std::vector<std::string> all;
    for (auto rows =
             db_->query("SELECT id FROM people WHERE id > ? ORDER BY id LIMIT ?", after, as_limit(most));
         rows.next();)
      all.emplace_back(rows.text(0));
    return all;
  }

  std::vector<Record> sample(int trait_bit, std::size_t most) override {
    std::vector<Record> records;
    Version before = header_.latest + 1;
    while (records.size() < most && (before = last_version_before(before, trait_bit)) > 0) {
      if (!survives([&] { records.push_back(record_at(before)); })) records.emplace_back();
      // Past the latest half, each step covers an equal share of what is left.
      if (const auto left = static_cast<Version>(most - records.size());
          left > 0 && 2 * records.size() >= most)
        before -= (before - 1) / (left + 1);
    }
    return records;
  }

  std::vector<Record> written_since(Version after, std::size_t most) override {
    std::vector<Record> records;
    const auto read_on = [&] {
      auto rows = db_->query("SELECT version, id, sealed FROM records WHERE version >= ? ORDER BY version",
                             after + 1);
      while (records.size() < most && rows.next()) {
        const Version version = rows.integer(0);
        if (version <= after || version > header_.latest) continue;
        after = version;
        if (!rows.text(1).starts_with('\0'))
          records.push_back({std::string(rows.text(1)), version, rows.bytes(2)});
      }
    };
    // A scan cannot cross a ruined page, but a new one can start beyond it.
    while (after < header_.latest && !survives(read_on)) ++after;
    return records;
  }

  std::vector<Version> retired_since(Version after) override {
    std::vector<Version> versions;
    for (auto rows = db_->query("SELECT record FROM retired WHERE version > ?", after); rows.next();)
      versions.push_back(rows.integer(0));
    return versions;
  }

  std::optional<Note> note(std::string_view key) override {
    auto rows = db_->query("SELECT expires, sealed FROM notes WHERE key = ?", key);
    if (!rows.next()) return std::nullopt;
    return Note{std::string(key), rows.integer(0), rows.bytes(1)};
  }

  std::vector<Note> notes(std::string_view after, std::size_t most) override {
    std::vector<Note> all;
    for (auto rows = db_->query("SELECT key, expires, sealed FROM notes WHERE key > ? ORDER BY key LIMIT ?",
                                after, as_limit(most));
         rows.next();)
      all.push_back({std::string(rows.text(0)), rows.integer(1), rows.bytes(2)});
    return all;
  }

  std::vector<Event> events(const EventRange& wanted, std::size_t most) override {
    const EventRange range = narrowed(wanted);
    // The plus signs keep SQLite from using the index of times, after which it would sort the whole range.
    const char* sql =
        range.newest_first
            ? "SELECT number, time, sealed FROM events WHERE number > ? AND number < ? AND +time >= ? AND "
              "+time < ? ORDER BY number DESC LIMIT ?"
            : "SELECT number, time, sealed FROM events WHERE number > ? AND number < ? AND +time >= ? AND "
              "+time < ? ORDER BY number LIMIT ?";
    std::vector<Event> all;
    for (auto rows = db_->query(sql, range.after, range.before, range.from, range.to, as_limit(most));
         rows.next();)
      all.push_back({rows.integer(0), rows.integer(1), rows.bytes(2)});
    return all;
  }

  std::int64_t last_event() override {
    auto rows = db_->query("SELECT max(number) FROM events");
    return rows.next() ? rows.integer(0) : 0;
  }

  std::vector<std::string> faults() override {
    std::vector<std::string> all;
    const bool finished = survives([&] {
      for (auto rows = db_->query("PRAGMA integrity_check(20)"); rows.next();)
        if (rows.text(0) != "ok") all.emplace_back(rows.text(0));
    });
    if (!finished) all.emplace_back("some pages of the file cannot be read");
    return all;
  }

  void put(const PersonRows& person) override {
    const Record& record = person.record;
    if (const auto old = listing_of(record.id)) unlist(old->record);
    const Version version = ++header_.latest;
    db_->run("INSERT INTO people VALUES (?, ?, ?)", record.id, version, person.traits);
    db_->run("INSERT INTO records VALUES (?, CAST(? AS BLOB), ?)", version, record.id, record.sealed);
    std::int64_t number = version * kNumbersPerRecord;
    for (const Bytes& sealed : person.templates)
      db_->run("INSERT INTO templates VALUES (?, ?)", number++, sealed);
  }

  bool remove(std::string_view id) override {
    const auto found = listing_of(id);
    const bool was_sound = !found || unlist(found->record);
    if (was_sound && is_every_record_listed()) return found.has_value();
    bool any = found.has_value();
    constexpr std::size_t kRecordsAtOnce = 256;
    for (auto records = written_since(0, kRecordsAtOnce); !records.empty();
         records = written_since(records.back().version, kRecordsAtOnce)) {
      for (const Record& record : records) {
        if (record.id != id) continue;
        retire(record.version);
        any = true;
      }
    }
    return any;
  }

  void reseal(const PersonRows& person) override {
    db_->run("UPDATE records SET sealed = ? WHERE version = ?", person.record.sealed, person.record.version);
    std::int64_t number = person.record.version * kNumbersPerRecord;
    for (const Bytes& sealed : person.templates)
      db_->run("UPDATE templates SET sealed = ? WHERE number = ?", sealed, number++);
  }

  void put_note(const Note& note) override {
    db_->run("REPLACE INTO notes VALUES (?, ?, ?)", note.key, note.expires, note.sealed);
  }

  void put_event(const Event& event) override {
    db_->run("REPLACE INTO events VALUES (?, ?, ?)", event.number, event.time, event.sealed);
  }

  void remove_note(std::string_view key) override { db_->run("DELETE FROM notes WHERE key = ?", key); }

  void forget(Instant now, Instant events_before) override {
    db_->run("DELETE FROM notes WHERE expires <= ?", now);
    db_->run("DELETE FROM events WHERE time < ?", events_before);
  }

  void set_keys(const Header& header) override {
    header_ = {header.identity, header.wrapped_key, header_.latest};
  }

  void commit() override {
    db_->run("UPDATE gallery SET identity = ?, wrapped_key = ?, latest = ?", header_.identity,
             header_.wrapped_key, header_.latest);
    db_->run("COMMIT");
  }

 private:
  std::optional<PersonRows> listing_of(std::string_view id) {
    auto rows = db_->query("SELECT version, traits FROM people WHERE id = ?", id);
    if (!rows.next()) return std::nullopt;
    return PersonRows{{std::string(id), rows.integer(0)}, static_cast<int>(rows.integer(1))};
  }

  // False if the listing did not lead to a record of its id.
  bool unlist(const Record& listed) {
    db_->run("DELETE FROM people WHERE id = ?", listed.id);
    // A damaged listing may point at someone else's record, which must stay.
    const Record held = record_at(listed.version);
    if (held.id == listed.id || !is_listed(held)) retire(listed.version);
    return held.id == listed.id;
  }

  void retire(Version version) {
    // Deleting makes SQLite move the rows that share a page, which can leave copies that secure_delete
    // never sees. A row of the same size is overwritten where it lies.
    db_->run(
        "UPDATE records SET id = zeroblob(length(id)), sealed = zeroblob(length(sealed)) WHERE version = ?",
        version);
    db_->run("DELETE FROM templates WHERE number >= ?1 * ?2 AND number < (?1 + 1) * ?2", version,
             kNumbersPerRecord);
    db_->run("INSERT INTO retired VALUES (?, ?)", ++header_.latest, version);
  }

  // Each version either wrote a record or retired one, so the records need not be read to be counted.
  bool is_every_record_listed() {
    bool adds_up = false;
    survives([&] {
      auto rows = db_->query("SELECT (SELECT count(*) FROM people) + 2 * (SELECT count(*) FROM retired)");
      adds_up = rows.next() && rows.integer(0) == header_.latest;
    });
    return adds_up;
  }

  // The first page of a range of times would otherwise scan all the events that lie before it.
  EventRange narrowed(EventRange range) {
    if (!range.is_by_time_alone()) return range;
    auto rows = db_->query(
        "SELECT min(number), max(number) FROM events INDEXED BY events_by_time WHERE time >= ? AND time < ?",
        range.from, range.to);
    if (rows.next())
      std::tie(range.after, range.before) = std::pair(rows.integer(0) - 1, rows.integer(1) + 1);
    return range;
  }

  bool is_listed(const Record& record) {
    const auto found = listing_of(record.id);
    return found && found->record.version == record.version;
  }

  Record record_at(Version version) {
    auto rows = db_->query("SELECT id, sealed FROM records WHERE version = ?", version);
    return rows.next() ? Record{std::string(rows.text(0)), version, rows.bytes(1)} : Record{};
  }

  // Among people with a trait; 0 if there is none.
  Version last_version_before(Version before, int trait_bit) {
    Version last = 0;
    for (const int traits : {trait_bit, kBothTraits}) {
      auto rows =
          db_->query("SELECT max(version) FROM people WHERE traits = ? AND version < ?", traits, before);
      if (rows.next()) last = std::max(last, rows.integer(0));
    }
    return last;
  }

  std::shared_ptr<sqlite::Connection> db_;
  Header header_;
};

}  // namespace

std::unique_ptr<Snapshot> begin_reading(std::shared_ptr<sqlite::Connection> connection) {
  return std::make_unique<SqliteTransaction>(std::move(connection), "BEGIN");
}

std::unique_ptr<Transaction> begin_writing(std::shared_ptr<sqlite::Connection> connection) {
  return std::make_unique<SqliteTransaction>(std::move(connection), "BEGIN IMMEDIATE");
}

}  // namespace thenar::store
