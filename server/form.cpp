#include "server/form.hpp"

#include <algorithm>
#include <cstring>

#include "server/multipart.hpp"
#include "server/response.hpp"

namespace thenar::server {
namespace {

void add_query(MHD_Connection* connection, Fields& fields) {
  const auto walk = MHD(get_connection_values_n);
  // Room is made first, since nothing may be thrown through libmicrohttpd.
  std::vector<Field> found;
  found.reserve(std::max(walk(connection, MHD_GET_ARGUMENT_KIND, nullptr, nullptr), 0));
  const auto keep = [](void* list, MHD_ValueKind, const char* name, std::size_t name_size, const char* value,
                       std::size_t value_size) {
    static_cast<std::vector<Field>*>(list)->push_back({{name, name_size}, {value, value_size}});
    return MHD_YES;
  };
  walk(connection, MHD_GET_ARGUMENT_KIND, keep, &found);
  for (const Field& field : found) fields.add(field);
}

// Decodes `body` in place.
void add_url_encoded(std::string& body, Fields& fields) {
  if (body.find('\0') != std::string::npos) throw bad_form("has a null byte that is not written as %00");
  std::ranges::replace(body, '+', ' ');
  const auto decoded = [](char* text) { return std::string_view(text, MHD(http_unescape)(text)); };
  for (char* rest = body.data(); rest != nullptr;) {
    char* value = strsep(&rest, "&");
    char* name = strsep(&value, "=");
    fields.add({decoded(name), value == nullptr ? "" : decoded(value)});
  }
}

}  // namespace

Form::Form(MHD_Connection* connection, std::size_t stated_bytes) : connection_(connection) {
  const std::string_view type = header_of(connection, MHD_HTTP_HEADER_CONTENT_TYPE);
  is_url_encoded_ = is_of_kind(type, MHD_HTTP_POST_ENCODING_FORM_URLENCODED);
  if (is_of_kind(type, MHD_HTTP_POST_ENCODING_MULTIPART_FORMDATA)) boundary_ = parameter_of(type, "boundary");
  // Room that is never written takes no memory.
  body_.reserve(stated_bytes);
}

void Form::read(std::string_view piece) {
  // RFC 2046 allows 70. Up to this, `memmem` needs no more than a glance at most bytes.
  constexpr std::size_t kMaxBoundaryBytes = 200;
  if (!is_url_encoded_ && (boundary_.empty() || boundary_.size() > kMaxBoundaryBytes)) {
    throw Rejection(
        415, "invalid_form",
        "the body must be multipart/form-data with a boundary, or application/x-www-form-urlencoded");
  }
  body_ += piece;
}

Fields Form::finish() {
  Fields fields;
  add_query(connection_, fields);
  if (!body_.empty()) is_url_encoded_ ? add_url_encoded(body_, fields) : add_parts(body_, boundary_, fields);
  return fields;
}

}  // namespace thenar::server
