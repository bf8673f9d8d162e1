#include "store/location.hpp"

#include <algorithm>

#include "base/ascii.hpp"
#include "thenar/result.hpp"

namespace thenar::store {
namespace {

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

std::string_view up_to(std::string_view text, char end) { return text.substr(0, text.find(end)); }

std::string in_lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lower_ascii);
  return lower;
}

// Hosts are parted by commas, and an IPv6 address is in brackets.
bool ports_are_numbers(std::string_view hosts) {
  bool in_brackets = false;
  bool in_port = false;
  for (const char letter : hosts) {
    if (in_port && letter != ',' && (letter < '0' || letter > '9')) return false;
    in_brackets = letter == '[' || (in_brackets && letter != ']');
    in_port = (letter == ':' && !in_brackets) || (in_port && letter != ',');
  }
  return true;
}

// `query` starts at its question mark.
std::string naming_part_of(std::string_view query) {
  std::string kept;
  while (!query.empty()) {
    const std::string_view setting = up_to(query.substr(1), '&');
    query.remove_prefix(1 + setting.size());
    for (const char* name : {"user=", "host=", "hostaddr=", "port=", "dbname=", "service="})
      if (setting.starts_with(name)) (kept += kept.empty() ? '?' : '&') += setting;
  }
  return kept;
}

}  // namespace

bool names_a_database(std::string_view location) {
  const std::string text = in_lower_case(location);
  const std::string_view start = up_to(text, '/');
  const bool lacks_only_the_scheme = has(text, "/") && has(start, "@") && has(up_to(start, '@'), ":");
  return has(text, "://") || has(text, "password=") || has(text, "password =") ||
         start.starts_with("postgres:") || start.starts_with("postgresql:") || start.starts_with("host=") ||
         start.starts_with("dbname=") || lacks_only_the_scheme;
}

std::optional<Url> url_in(std::string_view location) {
  // Taken for a path, any of these would become files named after its password.
  if (!names_a_database(location)) return std::nullopt;
  const std::string scheme = in_lower_case(location.substr(0, up_to(location, ':').size() + 3));
  if (scheme != "postgresql://" && scheme != "postgres://")
    throw Error(ErrorCode::invalid_argument,
                "the gallery must be a file, or a URL that starts postgresql://");

  // libpq ends the password at the first @ or /, and its errors quote the rest as a host, port or database.
  const std::string_view rest = location.substr(scheme.size());
  const std::string_view authority = up_to(rest, '/');
  const std::string_view login = has(authority, "@") ? rest.substr(0, rest.find('@') + 1) : "";
  const std::string_view place = up_to(rest.substr(login.size()), '?');
  const std::string query = naming_part_of(rest.substr(login.size() + place.size()));
  if (has(login, "?") || has(place, "@") || !ports_are_numbers(up_to(place, '/')) ||
      std::ranges::count(authority, '@') > 1 || has(in_lower_case(std::string(place) + query), "password=")) {
    throw Error(ErrorCode::invalid_argument,
                "the gallery's URL must look like postgresql://USER:PASSWORD@HOST:PORT/DATABASE?NAME=VALUE; "
                "in a password, write @ as %40, / as %2F and ? as %3F");
  }
  const std::string user = login.empty() ? "" : std::string(up_to(up_to(login, '@'), ':')) + '@';
  return Url{scheme + std::string(rest), scheme + user + std::string(place) + query};
}

}  // namespace thenar::store
