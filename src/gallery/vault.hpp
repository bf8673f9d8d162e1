#pragma once

#include <mutex>

#include "gallery/cohort.hpp"

namespace thenar::gallery {

/// A snapshot or a transaction, read through the data key that was in force when it began.
class View {
 public:
  View(store::Snapshot& rows, std::shared_ptr<const Sealer> sealer, std::string name, CohortCache* cohorts)
      : rows_(rows), sealer_(std::move(sealer)), name_(std::move(name)), cohorts_(cohorts) {}

  store::Snapshot& rows() const { return rows_; }
  const Sealer& sealer() const { return *sealer_; }

  struct Found {
    std::optional<Record> record;  ///< With its templates; nothing if not enrolled, or damaged.
    bool damaged = false;
  };
  Found look_up(std::string_view id) const;
  /// Throws `Error` if the person is damaged.
  std::optional<Record> find(std::string_view id) const;
  /// Also if the id is not enrolled.
  Record get(std::string_view id) const;
  /// The rows unsealed on all cores, each with this engine's codes or else nothing. Templates are read only
  /// for those that are outdated.
  std::vector<std::optional<Record>> codes_of(std::span<const store::Record> rows) const;
  std::shared_ptr<const Cohort> cohort(Trait trait) const;

  Error unknown(std::string_view id) const;

 private:
  store::Snapshot& rows_;
  std::shared_ptr<const Sealer> sealer_;
  std::string name_;
  CohortCache* cohorts_;  // Null in a transaction.
};

/// A view that owns its snapshot or transaction.
template <typename Rows>
struct Session {
  std::unique_ptr<Rows> rows;
  View view;
};

/// A store and its key. Safe to share between threads.
class Vault {
 public:
  Vault(std::unique_ptr<store::Store> store, const Key& key);

  store::Store& store() const { return *store_; }
  Key key();

  /// If another process has changed the key, these read the key file again.
  Session<store::Snapshot> read(const store::Expected& expected = {}) {
    return begin(store_->read(expected), &cohorts_);
  }
  Session<store::Transaction> write(const store::Expected& expected = {}) {
    return begin(store_->write(expected), nullptr);
  }

 private:
  View view_of(store::Snapshot& rows, CohortCache* cohorts);
  template <typename Rows>
  Session<Rows> begin(std::unique_ptr<Rows> rows, CohortCache* cohorts) {
    View view = view_of(*rows, cohorts);
    return {std::move(rows), std::move(view)};
  }

  std::unique_ptr<store::Store> store_;
  std::mutex mutex_;
  std::shared_ptr<const Sealer> sealer_;
  CohortCache cohorts_;
};

/// Calls `visit` with every id, in order, holding only a few at once.
void for_each_id(store::Snapshot& rows, const std::function<void(const std::string&)>& visit);

/// One may have 1.5 MB of templates.
inline constexpr std::size_t kPeopleReadAtOnce = 128;
using PersonVisitor = std::function<void(const std::string& id, const std::optional<Record>&)>;

/// The same with each one's record and templates, unsealed on all cores; nothing for one that is damaged.
void for_each_person(const View& view, const PersonVisitor& visit);

/// The same for every current record, the oldest first.
void for_each_record(store::Snapshot& rows, const std::function<void(const store::Record&)>& visit);

/// The same for the notes whose keys start with `prefix`, and for every event.
void for_each_note(store::Snapshot& rows, std::string_view prefix,
                   const std::function<void(const store::Note&)>& visit);
void for_each_event(store::Snapshot& rows, const std::function<void(const store::Event&)>& visit);

}  // namespace thenar::gallery
