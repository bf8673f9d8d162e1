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
  /// What `Sealer::open` gave for a row, with this engine's codes: if it is outdated, they are derived from
  /// the templates.
  std::optional<Record> with_codes(std::optional<Record> opened) const;
  std::shared_ptr<const Cohort> cohort(Trait trait) const;

  Error unknown(std::string_view id) const;
  Error damaged(std::string_view id) const;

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

}  // namespace thenar::gallery
