#include <variant>

#include "access/limits.hpp"

namespace thenar {
namespace {

using access::Ledger;

// The comparison, or else what about the person stood in its way.
std::variant<Comparison, Error> attempt(const Gallery& gallery, std::string_view id,
                                        std::span<const Template> probe, double fmr) try {
  return gallery.verify(id, probe, fmr);
} catch (const Error& error) {
  for (const ErrorCode code : {ErrorCode::unknown_id, ErrorCode::trait_mismatch, ErrorCode::damaged_gallery})
    if (error.code() == code) return error;
  throw;
}

}  // namespace

Comparison Access::verify(const Caller& caller, std::string_view id, std::span<const Template> probe,
                          double fmr) {
  access::require_role(caller, Role::device);
  const bool is_device = caller.token.role == Role::device;
  auto outcome = attempt(gallery_, id, probe, fmr);
  bool matched = false;
  std::optional<Throttled> throttled;
  const auto settle = [&](Ledger& ledger) {
    if (const auto* made = std::get_if<Comparison>(&outcome); made != nullptr && made->match) {
      // A removal may have been acknowledged since.
      matched = ledger.view().rows().record(id).has_value();
      if (!matched) outcome = ledger.view().unknown(id);
    }
    const Error* obstacle = std::get_if<Error>(&outcome);
    if (obstacle == nullptr || is_device) throttled = count_attempt(ledger, id, matched);
    if (throttled) return ledger.log("verify", id, "locked_out");
    if (obstacle != nullptr) return ledger.log("verify", id, name_of(obstacle->code()));
    ledger.log("verify", id, matched ? "match" : "no_match", std::get<Comparison>(outcome).score);
  };
  access::transact(gallery_, caller, policy_, settle, {.notes = {access::failures_key(id)}, .record = id});
  if (throttled) throw Throttled(*throttled);
  if (is_device) return {.match = matched};
  if (const Error* obstacle = std::get_if<Error>(&outcome)) throw Error(*obstacle);
  return std::get<Comparison>(outcome);
}

void Access::unlock(const Caller& caller, std::string_view id) {
  access::require_role(caller);
  check_id(id);
  access::transact(gallery_, caller, policy_, [&](Ledger& ledger) {
    forget_failures(ledger, id);
    ledger.log("unlock", id);
  });
}

Identification Access::identify(const Caller& caller, std::span<const Template> probe,
                                const IdentifyOptions& options) {
  access::require_role(caller, Role::device);
  const bool is_device = caller.token.role == Role::device;
  Identification found = gallery_.identify(probe, options);
  std::optional<Throttled> throttled;
  access::transact(gallery_, caller, policy_, [&](Ledger& ledger) {
    if (found.match && !ledger.view().rows().record(*found.match)) {
      found.match.reset();
      found.candidates.erase(found.candidates.begin());
    }
    if (is_device)
      throttled = count_search(ledger, caller, found.match.has_value(), policy_.misses_per_minute);
    if (throttled) return ledger.log("identify", "", "limited");
    if (!found.match) return ledger.log("identify", "", "no_match");
    ledger.log("identify", *found.match, "match", found.candidates.front().score);
  });
  if (throttled) throw Throttled(*throttled);
  return is_device ? Identification{found.match} : found;
}

}  // namespace thenar
