#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"

/// Sealed rows and their order. A store holds no key and no rule, and nothing read from it is trusted until
/// it has been unsealed. Every failure throws `Error`, with `damaged_gallery` if the rows asked for are
/// ruined.
namespace thenar::store {

/// Counts the changes to a store, from 1, in the order of their commits.
using Version = std::int64_t;

struct Header {
  Bytes identity;
  Bytes wrapped_key;
  Version latest = 0;
  /// Rises when the store is found to have lost changes that this process saw, as after a restore. Versions
  /// of different eras cannot be compared. It is not stored.
  std::int64_t era = 0;
};

/// What a search needs of one person.
struct Record {
  std::string id;
  Version version = 0;  ///< The change that wrote it.
  Bytes sealed;
};

struct PersonRows {
  Record record;
  int traits = 0;  ///< A bit for each trait enrolled. It only guides `sample`.
  std::vector<Bytes> templates;
};

/// Milliseconds since 1970, in UTC.
using Instant = std::int64_t;
inline constexpr Instant kNever = std::numeric_limits<Instant>::max();

/// A small value that servers share, such as a token or a count of failures. It takes no version.
struct Note {
  std::string key;
  Instant expires = kNever;  ///< From when `forget` may remove it.
  Bytes sealed;
};

/// An entry of the audit log. It takes no version.
struct Event {
  std::int64_t number = 0;  ///< From 1, in the order of the commits.
  Instant time = 0;
  Bytes sealed;
};

/// The events with `after` < number < `before` and `from` ≤ time < `to`.
struct EventRange {
  /// As on the first page of a range of times.
  bool is_by_time_alone() const {
    const EventRange all;
    return after == all.after && before == all.before && (from != all.from || to != all.to);
  }

  std::int64_t after = 0;
  std::int64_t before = std::numeric_limits<std::int64_t>::max();
  Instant from = 0;
  Instant to = kNever;
  bool newest_first = false;
};

/// What a snapshot or a transaction is about to be asked for. A distant store fetches it in the round trip
/// that begins one. It changes no answer.
struct Expected {
  std::vector<std::string> notes;
  std::string_view person;
  std::string_view record;
  bool last_event = false;
};

/// The store as it was at one moment. For one thread at a time.
class Snapshot {
 public:
  virtual ~Snapshot() = default;

  virtual Header header() = 0;

  /// A row that is lost or ruined leaves its place empty, or the list of templates short.
  virtual std::optional<PersonRows> person(std::string_view id) = 0;
  /// The same without the templates.
  virtual std::optional<Record> record(std::string_view id) = 0;
  /// The same two for many ids, with one answer for each, sparing a distant store the round trips.
  virtual std::vector<std::optional<PersonRows>> people(std::span<const std::string> ids);
  virtual std::vector<std::optional<Record>> records(std::span<const std::string> ids);
  /// Up to `most` ids that follow `after` in the order of their bytes.
  virtual std::vector<std::string> ids(std::string_view after, std::size_t most) = 0;
  /// Up to `most` people with a trait, at a cost that does not grow with the store: half of them the latest
  /// to be written, and half spread over the rest.
  virtual std::vector<Record> sample(int trait_bit, std::size_t most) = 0;

  /// Up to `most` current records written after a version, oldest first. Unreadable ones are passed over.
  virtual std::vector<Record> written_since(Version after, std::size_t most) = 0;
  /// The versions of the records that were replaced or removed after a version.
  virtual std::vector<Version> retired_since(Version after) = 0;

  virtual std::optional<Note> note(std::string_view key) = 0;
  /// Up to `most` notes whose keys follow `after` in the order of their bytes.
  virtual std::vector<Note> notes(std::string_view after, std::size_t most) = 0;
  /// Up to `most`, in the order of their numbers.
  virtual std::vector<Event> events(const EventRange& range, std::size_t most) = 0;
  /// The highest number of an event, or 0.
  virtual std::int64_t last_event() = 0;

  /// What the database finds wrong with its own structure.
  virtual std::vector<std::string> faults() = 0;
};

/// The only writer, in any process, while it lives. Its changes are lost unless it commits.
class Transaction : public Snapshot {
 public:
  /// Takes the place of any person with that id, under a new version.
  virtual void put(const PersonRows& person) = 0;
  /// Also any record of that id which damage has parted from its listing. False if there was nothing.
  virtual bool remove(std::string_view id) = 0;
  /// Rewrites a person whose content is the same and only sealed anew, keeping the version.
  virtual void reseal(const PersonRows& person) = 0;
  /// These take the place of any note with that key, or event with that number.
  virtual void put_note(const Note& note) = 0;
  virtual void put_event(const Event& event) = 0;
  virtual void remove_note(std::string_view key) = 0;
  /// Removes the notes that have expired by `now`, and the events from before `events_before`.
  virtual void forget(Instant now, Instant events_before) = 0;
  /// Takes the identity and the wrapped key of `header`.
  virtual void set_keys(const Header& header) = 0;
  /// The changes are on the disk when this returns. Nothing else may be called afterwards.
  virtual void commit() = 0;
};

/// Safe to share between threads. It must outlive its snapshots and transactions.
class Store {
 public:
  virtual ~Store() = default;

  /// For messages; it holds no password.
  virtual std::string name() const = 0;
  virtual std::unique_ptr<Snapshot> read(const Expected& expected = {}) = 0;
  virtual std::unique_ptr<Transaction> write(const Expected& expected = {}) = 0;
  /// Clears what was removed or overwritten out of the store's logs, if it can reach them. It waits for older
  /// snapshots to end, and lets writers go on meanwhile.
  virtual void purge() = 0;
  /// Sleeps for `most`, or less if the store tells of a new version. For one thread at a time.
  virtual void await_change(std::chrono::milliseconds most) = 0;
};

/// Whether there is anything at all at a location, be it a store or not.
bool exists(const std::string& location);

/// Leaves untouched whatever is not a store, or is one of a newer format.
std::unique_ptr<Store> open(const std::string& location);

/// Makes a store, which appears with all that `fill` writes, keys included, or not at all.
/// False if the location is taken.
bool create(const std::string& location, const std::function<void(Transaction&)>& fill);

}  // namespace thenar::store
