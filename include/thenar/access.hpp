#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

#include "thenar/export.hpp"
#include "thenar/gallery.hpp"

/// A gallery behind tokens, limits on guessing and an audit log. All three are kept in the gallery, sealed,
/// so they hold across restarts and across every process that shares it.
namespace thenar {

using Time = std::chrono::sys_time<std::chrono::milliseconds>;

enum class Role {
  operator_,  ///< May do everything. NOLINT(readability-identifier-naming): the word is a keyword.
  device,     ///< May verify and identify, and learns the decision alone.
  auditor,    ///< May read the audit log.
};

/// "operator", "device" or "auditor".
THENAR_API std::string_view name_of(Role role);
/// Throws `Error` for any other name.
THENAR_API Role role_named(std::string_view name);

struct Token {
  std::string name;
  Role role = Role::device;
  Time created;
  std::optional<Time> expires;  ///< Only for one that a sign-in code gave.
};

struct IssuedToken {
  Token token;
  std::string secret;  ///< What its holder presents. It is not stored, and cannot be shown again.
};

/// Who is asking. The default is the holder of the gallery's key, who needs no token.
struct Caller {
  Token token = {"(key holder)", Role::operator_};
  std::string credential;  ///< Finds the token again. It is not a secret.
};

/// Thrown, with `locked_out` or `too_many_searches`, in place of a decision.
class THENAR_API Throttled : public Error {
 public:
  Throttled(ErrorCode code, const std::string& message, std::chrono::seconds wait)
      : Error(code, message), wait_(wait) {}
  std::chrono::seconds wait() const noexcept { return wait_; }

 private:
  std::chrono::seconds wait_;
};

struct AuditEvent {
  std::int64_t number = 0;  ///< Rises by one with each event.
  Time time;
  std::string actor;   ///< The name of a token.
  std::string action;  ///< docs/http.md lists the actions and results.
  std::string id;      ///< Of the person or token concerned; empty if there is none.
  std::string result;
  std::optional<Score> score;
};

struct AuditQuery {
  std::optional<Time> from;
  std::optional<Time> to;              ///< The first moment that is left out.
  std::optional<std::int64_t> cursor;  ///< The number of the last event that was read.
  bool newest_first = false;
  std::size_t most = 100;
};

struct AccessPolicy {
  int misses_per_minute = 30;   ///< Searches that name nobody, for each device.
  int keep_audit_days = 0;      ///< 0 keeps the log for ever.
  std::function<Time()> clock;  ///< The system's if not set.
};

/// So many failed verifications in a row lock an id.
inline constexpr int kFailuresToLock = 5;
inline constexpr std::chrono::minutes kSignInCodeLife{10};
inline constexpr std::chrono::hours kSignInTokenLife{12};

/// Safe to share between threads. Each call throws as `Gallery`'s does, and with `forbidden` if the caller's
/// role does not allow it. Each decision and change is committed with its audit event before it is returned,
/// in a transaction that finds the caller's token still in force; otherwise it throws `unauthorized`.
class THENAR_API Access {
 public:
  /// Throws `Error` if a number of the policy is out of range.
  explicit Access(Gallery gallery, AccessPolicy policy = {});

  /// Throws `Error`, with `unauthorized`, unless this is the secret of a token in force.
  Caller authenticate(std::string_view secret) const;

  /// A name follows the rules for an id. Throws `Error`, with `name_taken`, if a token in force has it.
  IssuedToken create_token(const Caller& caller, std::string_view name, Role role);
  /// Those in force, by name.
  std::vector<Token> tokens(const Caller& caller) const;
  void revoke_token(const Caller& caller, std::string_view name);

  /// A code that `sign_in` takes once, within `kSignInCodeLife`, for an operator's token that lasts
  /// `kSignInTokenLife`. Unlike a token, it can be printed where logs will keep it.
  std::string create_sign_in_code();
  IssuedToken sign_in(std::string_view code);

  Result<Enrollment> enroll(const Caller& caller, std::string_view id, std::span<const Template> samples,
                            const EnrollOptions& options = {});
  Person waive(const Caller& caller, std::string_view id, std::optional<Trait> trait);
  void remove(const Caller& caller, std::string_view id);

  /// After `kFailuresToLock` for an id it throws `Throttled` for 30 seconds, and for twice as long after
  /// each further failure, up to an hour. A device gets `match` alone: an unknown id, a missing trait and a
  /// damaged record answer as a wrong hand does, though not in exactly the same time.
  Comparison verify(const Caller& caller, std::string_view id, std::span<const Template> probe,
                    double fmr = kDefaultFmr);
  /// Forgets the failures of an id.
  void unlock(const Caller& caller, std::string_view id);

  /// A device gets `match` alone, or `Throttled` once it has had its misses for the last minute.
  Identification identify(const Caller& caller, std::span<const Template> probe,
                          const IdentifyOptions& options = {});

  /// Logs that an action got no further than a refused capture, which counts toward no limit.
  void log_refusal(const Caller& caller, std::string_view action, std::string_view id,
                   const Refusal& refusal);

  /// Reading on from a cursor misses no event, whichever process wrote it.
  std::vector<AuditEvent> audit(const Caller& caller, const AuditQuery& query) const;

  /// Removes expired codes, tokens and counts, and the events that the policy no longer keeps.
  void forget_expired();

 private:
  Gallery gallery_;
  AccessPolicy policy_;
};

}  // namespace thenar
