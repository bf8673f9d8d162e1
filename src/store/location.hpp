#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace thenar::store {

/// A PostgreSQL URL in which the password, if any, cannot be mistaken for another part.
struct Url {
  std::string whole;  ///< As libpq takes it.
  std::string shown;  ///< With only the user, hosts, ports and database.
};

/// Whether a location is a URL of any kind, or some other way of naming a database that may hold a password.
bool names_a_database(std::string_view location);

/// Nothing if the location is a file. Throws `Error`, which does not quote it, if it is neither.
std::optional<Url> url_in(std::string_view location);

}  // namespace thenar::store
