#include "access/ledger.hpp"

#include <fmt/format.h>

namespace thenar {

Access::Access(Gallery gallery, AccessPolicy policy)
    : gallery_(std::move(gallery)), policy_(std::move(policy)) {
  if (policy_.misses_per_minute < 1)
    throw Error(ErrorCode::invalid_argument, "a device must be allowed at least one miss a minute");
  if (policy_.keep_audit_days < 0)
    throw Error(ErrorCode::invalid_argument,
                "the days to keep the audit log must be 1 or more, or 0 for ever");
}

namespace access {

Fields fields_of(std::string_view text) {
  Fields fields(1);
  for (const char letter : text)
    letter == '\n' ? void(fields.emplace_back()) : fields.back().push_back(letter);
  return fields;
}

Time now_by(const AccessPolicy& policy) {
  return policy.clock ? policy.clock() : floor<Time::duration>(std::chrono::system_clock::now());
}

void require_role(const Caller& caller, Role other) {
  if (caller.token.role == Role::operator_ || caller.token.role == other) return;
  throw Error(ErrorCode::forbidden, fmt::format("the {} role may not do this", name_of(caller.token.role)));
}

Notes::Found Notes::find(std::string_view key) const {
  const auto note = view_.rows().note(key);
  return note ? open(*note) : Found{};
}

Notes::Found Notes::open(const store::Note& note) const {
  const auto text = view_.sealer().open(note);
  if (!text) return {.damaged = true};
  return note.expires > instant_of(now_) ? Found{fields_of(*text), note.expires} : Found{};
}

Ledger::Ledger(const gallery::Session<store::Transaction>& session, const Caller& caller,
               const AccessPolicy& policy)
    : Notes(session.view, now_by(policy)), rows_(*session.rows), actor_(caller.token.name) {
  if (!caller.credential.empty() && find(caller.credential).fields.empty())
    throw Error(ErrorCode::unauthorized, "the token is revoked or has expired");
}

void Ledger::put(std::string key, const Fields& fields, std::optional<Time> expires) {
  rows_.put_note(
      view().sealer().seal(store::Note{std::move(key), expires ? instant_of(*expires) : store::kNever},
                           fmt::to_string(fmt::join(fields, "\n"))));
}

void Ledger::log(std::string_view action, std::string_view id, std::string_view result,
                 std::optional<Score> score) {
  rows_.put_event(view().sealer().seal(store::Event{rows_.last_event() + 1, instant_of(now())},
                                       fmt::format("{}\n{}\n{}\n{}\n{}", actor_, action, id, result,
                                                   score ? fmt::to_string(score->value) : "")));
}

void transact(const Gallery& gallery, const Caller& caller, const AccessPolicy& policy,
              const std::function<void(Ledger&)>& write, store::Expected expected) {
  if (!caller.credential.empty()) expected.notes.push_back(caller.credential);
  expected.last_event = true;
  const auto session = gallery.content().vault.write(expected);
  Ledger ledger(session, caller, policy);
  write(ledger);
  session.rows->commit();
}

}  // namespace access
}  // namespace thenar
