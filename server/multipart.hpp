#pragma once

#include "server/fields.hpp"

/// multipart/form-data, as RFC 7578 has it. libmicrohttpd's own parser takes a part's name only in quotes,
/// which the RFC does not ask for and .NET does not write.
namespace thenar::server {

/// Whether a header's value, such as `form-data; name=palm`, has this word before its parameters.
bool is_of_kind(std::string_view header, std::string_view kind);
/// The value of one of those parameters, without its quotes. Empty if there is none.
std::string_view parameter_of(std::string_view header, std::string_view name);

/// Adds a field for each part, whose value lies in `body`. Faults throw `Rejection`.
void add_parts(std::string_view body, std::string_view boundary, Fields& fields);

}  // namespace thenar::server
