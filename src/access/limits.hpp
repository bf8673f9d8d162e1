#pragma once

#include "access/ledger.hpp"

/// The limits on guessing. Each is consulted and counted in the transaction that logs a decision, before
/// anyone hears of it, so requests in parallel or cut short learn no more than requests in turn.
namespace thenar::access {

std::string failures_key(std::string_view id);

/// Counts a verification of an id, unless the id must wait. A match forgets its failures.
std::optional<Throttled> count_attempt(Ledger& ledger, std::string_view id, bool matched);
void forget_failures(Ledger& ledger, std::string_view id);

/// Counts a search by a device, unless the device must wait. A match forgets nothing.
std::optional<Throttled> count_search(Ledger& ledger, const Caller& device, bool matched,
                                      int misses_per_minute);

}  // namespace thenar::access
