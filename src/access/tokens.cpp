#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "access/ledger.hpp"
#include "gallery/walks.hpp"

namespace thenar {
namespace {

using access::Ledger;
using access::Notes;

constexpr std::array kRoles = {Role::operator_, Role::device, Role::auditor};

// A secret is its kind's prefix, then digits that name its note, then the digits that prove it.
struct SecretKind {
  std::string_view prefix;
  std::string_view note_prefix;
};
constexpr SecretKind kTokenSecret = {"thn_", "token/"};
constexpr SecretKind kCodeSecret = {"", "code/"};
constexpr std::size_t kHandleBytes = 8;

struct Credential {
  std::string note_key;
  Secret::Fingerprint hash;  // The first field of its note. The secret is random, so a fast hash is enough.
};

// Nothing if `secret` has not the form of its kind.
std::optional<Credential> credential_of(const SecretKind& kind, std::string_view secret) {
  std::array<std::byte, kHandleBytes + Secret::kSize> bytes{};
  if (!secret.starts_with(kind.prefix) || !from_hex(secret.substr(kind.prefix.size()), bytes))
    return std::nullopt;
  return Credential{fmt::format("{}{}", kind.note_prefix, to_hex(std::span(bytes).first(kHandleBytes))),
                    Secret(std::span(bytes).last<Secret::kSize>()).fingerprint()};
}

// Keeps the hash of a new secret and then `fields` in a note, and returns the secret.
std::string put_secret(Ledger& ledger, const SecretKind& kind, access::Fields fields,
                       std::optional<Time> expires) {
  std::string secret =
      fmt::format("{}{}{}", kind.prefix, to_hex(Secret::random().bytes().first(kHandleBytes)),
                  to_hex(Secret::random().bytes()));
  const Credential made = credential_of(kind, secret).value();
  fields.insert(fields.begin(), to_hex(made.hash));
  ledger.put(made.note_key, fields, expires);
  return secret;
}

// The note that `given` proves, if it is in force.
std::optional<Notes::Found> proven(const Notes& notes, const Credential& given) {
  Notes::Found found = notes.find(given.note_key);
  Secret::Fingerprint hash{};
  if (found.fields.empty() || !from_hex(found.fields[0], hash) || !are_equal(hash, given.hash))
    return std::nullopt;
  return found;
}

Token token_in(const Notes::Found& note) {
  return {note.fields.at(1), role_named(note.fields.at(2)), access::time_of(std::stoll(note.fields.at(3))),
          note.expires == store::kNever ? std::nullopt : std::optional(access::time_of(note.expires))};
}

std::map<std::string, Caller> holders_by_name(const Notes& notes) {
  std::map<std::string, Caller> all;
  gallery::for_each_note(notes.view().rows(), kTokenSecret.note_prefix, [&](const store::Note& note) {
    if (const Notes::Found found = notes.open(note); !found.fields.empty())
      all[token_in(found).name] = {token_in(found), note.key};
  });
  return all;
}

IssuedToken issue(Ledger& ledger, const Token& token) {
  if (token.name == Caller().token.name || holders_by_name(ledger).contains(token.name)) {
    throw Error(ErrorCode::name_taken,
                fmt::format("the name \"{}\" is taken; give another, or revoke that token", token.name));
  }
  return {token, put_secret(ledger, kTokenSecret,
                            {token.name, std::string(name_of(token.role)),
                             std::to_string(access::instant_of(token.created))},
                            token.expires)};
}

}  // namespace

std::string_view name_of(Role role) {
  return role == Role::operator_ ? "operator" : role == Role::device ? "device" : "auditor";
}

Role role_named(std::string_view name) {
  for (const Role role : kRoles)
    if (name_of(role) == name) return role;
  throw Error(ErrorCode::invalid_argument, "the role must be operator, device or auditor");
}

Caller Access::authenticate(std::string_view secret) const {
  if (const auto given = credential_of(kTokenSecret, secret)) {
    const auto session = gallery_.content().vault.read({{given->note_key}});
    if (const auto note = proven({session.view, access::now_by(policy_)}, *given))
      return {token_in(*note), given->note_key};
  }
  throw Error(ErrorCode::unauthorized, "the token is unknown, revoked or expired");
}

IssuedToken Access::create_token(const Caller& caller, std::string_view name, Role role) {
  access::require_role(caller);
  try {
    check_id(name);
  } catch (const Error& error) {
    throw Error(error.code(), fmt::format("a token's name follows the rules for an id: {}", error.what()));
  }
  IssuedToken issued;
  access::transact(gallery_, caller, policy_, [&](Ledger& ledger) {
    issued = issue(ledger, {std::string(name), role, ledger.now()});
    ledger.log("token_create", name);
  });
  return issued;
}

std::vector<Token> Access::tokens(const Caller& caller) const {
  access::require_role(caller);
  const auto session = gallery_.content().vault.read();
  std::vector<Token> all;
  for (const auto& [name, holder] : holders_by_name({session.view, access::now_by(policy_)}))
    all.push_back(holder.token);
  return all;
}

void Access::revoke_token(const Caller& caller, std::string_view name) {
  access::require_role(caller);
  access::transact(gallery_, caller, policy_, [&](Ledger& ledger) {
    const auto holders = holders_by_name(ledger);
    const auto holder = holders.find(std::string(name));
    if (holder == holders.end())
      throw Error(ErrorCode::unknown_id, fmt::format("there is no token named \"{}\"", name));
    ledger.erase(holder->second.credential);
    ledger.log("token_revoke", name);
  });
}

std::string Access::create_sign_in_code() {
  std::string code;
  access::transact(gallery_, {}, policy_, [&](Ledger& ledger) {
    code = put_secret(ledger, kCodeSecret, {}, ledger.now() + kSignInCodeLife);
  });
  return code;
}

IssuedToken Access::sign_in(std::string_view code) {
  const auto given = credential_of(kCodeSecret, code);
  const auto key_of_code = [&](const Notes& notes) {
    if (given && proven(notes, *given)) return given->note_key;
    throw Error(ErrorCode::unauthorized, "the link is used or has expired; thenar token link prints another");
  };
  // First without the lock, which a stranger must not be able to take.
  key_of_code({gallery_.content().vault.read().view, access::now_by(policy_)});
  IssuedToken issued;
  access::transact(gallery_, {}, policy_, [&](Ledger& ledger) {
    ledger.erase(key_of_code(ledger));
    const std::string name = "console-" + to_hex(Secret::random().bytes().first(3));
    issued = issue(ledger, {name, Role::operator_, ledger.now(), ledger.now() + kSignInTokenLife});
    ledger.log("sign_in", name);
  });
  return issued;
}

}  // namespace thenar
