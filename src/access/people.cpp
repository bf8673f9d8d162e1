#include "access/limits.hpp"
#include "gallery/changes.hpp"

namespace thenar {

using access::Ledger;

Result<Enrollment> Access::enroll(const Caller& caller, std::string_view id,
                                  std::span<const Template> samples, const EnrollOptions& options) {
  access::require_role(caller);
  auto enrolled = gallery::enroll(gallery_.content(), id, samples, options, [&](const auto& session) {
    Ledger ledger(session, caller, policy_);
    forget_failures(ledger, id);
    ledger.log("enroll", id, options.as == EnrollAs::replacement ? "replaced" : "done");
  });
  if (!enrolled) log_refusal(caller, "enroll", id, enrolled.refusal());
  return enrolled;
}

Person Access::waive(const Caller& caller, std::string_view id, std::optional<Trait> trait) {
  access::require_role(caller);
  return gallery::waive(gallery_.content(), id, trait, [&](const auto& session) {
    Ledger(session, caller, policy_).log("waive", id, trait ? name_of(*trait) : "none");
  });
}

void Access::remove(const Caller& caller, std::string_view id) {
  access::require_role(caller);
  check_id(id);
  gallery::remove(gallery_.content(), id,
                  [&](const auto& session) { Ledger(session, caller, policy_).log("remove", id); });
}

}  // namespace thenar
