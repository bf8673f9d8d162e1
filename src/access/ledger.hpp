#pragma once

#include "gallery/content.hpp"
#include "thenar/access.hpp"

namespace thenar::access {

/// What a note or an event holds: lines of text. docs/formats.md lists them.
using Fields = std::vector<std::string>;

Fields fields_of(std::string_view text);

inline store::Instant instant_of(Time time) { return time.time_since_epoch().count(); }
inline Time time_of(store::Instant instant) { return Time(Time::duration(instant)); }

Time now_by(const AccessPolicy& policy);

/// Throws `Error`, with `forbidden`, unless the caller is an operator or has the other role.
void require_role(const Caller& caller, Role other = Role::operator_);

/// The notes of a snapshot or a transaction, at one moment.
class Notes {
 public:
  Notes(const gallery::View& view, Time now) : view_(view), now_(now) {}

  struct Found {
    Fields fields;  ///< None if there is no such note, or it has expired or is damaged.
    store::Instant expires = store::kNever;
    bool damaged = false;
  };
  Found find(std::string_view key) const;
  Found open(const store::Note& note) const;

  const gallery::View& view() const { return view_; }
  Time now() const { return now_; }

 private:
  const gallery::View& view_;
  Time now_;
};

/// A transaction made for a caller, whose token it has found in force.
class Ledger : public Notes {
 public:
  /// Throws `Error`, with `unauthorized`, if it is not.
  Ledger(const gallery::Session<store::Transaction>& session, const Caller& caller,
         const AccessPolicy& policy);

  void put(std::string key, const Fields& fields, std::optional<Time> expires);
  void erase(std::string_view key) { rows_.remove_note(key); }
  void log(std::string_view action, std::string_view id, std::string_view result = "done",
           std::optional<Score> score = {});

 private:
  store::Transaction& rows_;
  std::string actor_;
};

/// Gives `write` a ledger in a transaction of its own, and commits.
void transact(const Gallery& gallery, const Caller& caller, const AccessPolicy& policy,
              const std::function<void(Ledger&)>& write, store::Expected expected = {});

}  // namespace thenar::access
