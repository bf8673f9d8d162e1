#include "access/limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace thenar::access {
namespace {

using namespace std::chrono_literals;

// As NIST SP 800-63B, 5.2.3, asks.
Time::duration wait_after(int failures) {
  constexpr int kDoublingsPastAnHour = 7;
  if (failures < kFailuresToLock) return 0s;
  return std::min<Time::duration>(30s * (1 << std::min(failures - kFailuresToLock, kDoublingsPastAnHour)),
                                  1h);
}

Throttled throttled(ErrorCode code, std::string_view cause, Time::duration left) {
  const auto wait = ceil<std::chrono::seconds>(left);
  return {code, fmt::format("{}; try again in {} s", cause, wait.count()), wait};
}

}  // namespace

std::string failures_key(std::string_view id) { return fmt::format("failures/{}", id); }

std::optional<Throttled> count_attempt(Ledger& ledger, std::string_view id, bool matched) {
  // Made-up ids must not be kept for ever. Waiting this long wins fewer tries than waiting out each lock.
  constexpr std::chrono::days kMemory{30};
  const Notes::Found held = ledger.find(failures_key(id));
  if (held.damaged)
    return Throttled(ErrorCode::locked_out,
                     "the count of failures is damaged; an operator must unlock the id", 1h);
  const int failures = held.fields.empty() ? 0 : std::stoi(held.fields[0]);
  // Only a lock looks at the time, so a clock that steps back holds up nobody else.
  if (const auto wait = wait_after(failures); wait > 0s) {
    if (const auto left = time_of(std::stoll(held.fields.at(1))) + wait - ledger.now(); left > 0s)
      return throttled(ErrorCode::locked_out, "too many failures in a row for this id", left);
  }
  if (!matched) {
    ledger.put(failures_key(id), {std::to_string(failures + 1), std::to_string(instant_of(ledger.now()))},
               ledger.now() + kMemory);
  } else if (failures > 0) {
    forget_failures(ledger, id);
  }
  return std::nullopt;
}

void forget_failures(Ledger& ledger, std::string_view id) { ledger.erase(failures_key(id)); }

std::optional<Throttled> count_search(Ledger& ledger, const Caller& device, bool matched,
                                      int misses_per_minute) {
  const std::string key = "misses/" + device.credential;
  const Notes::Found held = ledger.find(key);
  if (held.damaged)
    return Throttled(ErrorCode::too_many_searches,
                     "the count of misses is damaged; give the device a new token", 1h);
  // By the second at which they stop counting, so that the note stays small whatever the limit.
  std::map<Time, int> misses;
  std::int64_t total = 0;
  for (std::size_t at = 0; at + 1 < held.fields.size(); at += 2) {
    if (const Time until = time_of(std::stoll(held.fields[at])); until > ledger.now())
      total += misses[until] = std::stoi(held.fields[at + 1]);
  }
  if (total >= misses_per_minute) {
    return throttled(ErrorCode::too_many_searches, "too many searches from this device matched nobody",
                     misses.begin()->first - ledger.now());
  }
  if (matched) return std::nullopt;
  ++misses[ceil<std::chrono::seconds>(ledger.now()) + 1min];
  Fields fields;
  for (const auto& [until, count] : misses)
    fields.insert(fields.end(), {std::to_string(instant_of(until)), std::to_string(count)});
  ledger.put(key, fields, misses.rbegin()->first);
  return std::nullopt;
}

}  // namespace thenar::access
