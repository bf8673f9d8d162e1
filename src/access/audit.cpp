#include <fmt/core.h>

#include <charconv>

#include "access/ledger.hpp"

namespace thenar {
namespace {

AuditEvent opened(const gallery::Sealer& sealer, const store::Event& row) {
  const auto text = sealer.open(row);
  if (!text) return {.number = row.number, .time = access::time_of(row.time), .result = "damaged"};
  const access::Fields fields = access::fields_of(*text);
  AuditEvent event{row.number,  access::time_of(row.time), fields.at(0), fields.at(1), fields.at(2),
                   fields.at(3)};
  if (const std::string& score = fields.at(4); !score.empty())
    std::from_chars(score.data(), score.data() + score.size(), event.score.emplace().value);
  return event;
}

store::Instant oldest_kept(const AccessPolicy& policy, Time now) {
  return policy.keep_audit_days == 0 ? 0
                                     : access::instant_of(now - std::chrono::days(policy.keep_audit_days));
}

}  // namespace

void Access::log_refusal(const Caller& caller, std::string_view action, std::string_view id,
                         const Refusal& refusal) {
  access::require_role(caller, Role::device);
  check_id(action);
  if (!id.empty()) check_id(id);
  access::transact(gallery_, caller, policy_, [&](access::Ledger& ledger) {
    ledger.log(action, id, fmt::format("refused: {}", name_of(refusal.reason)));
  });
}

std::vector<AuditEvent> Access::audit(const Caller& caller, const AuditQuery& query) const {
  access::require_role(caller, Role::auditor);
  store::EventRange range{.newest_first = query.newest_first};
  if (query.from) range.from = access::instant_of(*query.from);
  if (query.to) range.to = access::instant_of(*query.to);
  if (query.cursor) (query.newest_first ? range.before : range.after) = *query.cursor;
  const auto [rows, view] = gallery_.content().vault.read();
  std::vector<AuditEvent> events;
  for (const store::Event& row : rows->events(range, query.most))
    events.push_back(opened(view.sealer(), row));
  return events;
}

void Access::forget_expired() {
  const auto session = gallery_.content().vault.write();
  access::Ledger ledger(session, {}, policy_);
  const store::Instant oldest = oldest_kept(policy_, ledger.now());
  // The event also keeps the highest number in use, so that no cursor ever sees one twice.
  if (!session.rows->events({.to = oldest}, 1).empty()) ledger.log("expire", "");
  session.rows->forget(access::instant_of(ledger.now()), oldest);
  session.rows->commit();
}

}  // namespace thenar
