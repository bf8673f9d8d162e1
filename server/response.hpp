#pragma once

#include <exception>
#include <functional>

#include "json/results.hpp"

namespace thenar::server {

struct Response {
  unsigned status = 200;
  std::string type;
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
  /// If set, the body goes on with what this returns, until that is empty.
  std::function<std::string()> more;
};

Response json_response(const Json& object, unsigned status = 200);

/// A fault in the request itself, or no room for it.
class Rejection : public std::runtime_error {
 public:
  Rejection(unsigned http_status, const char* error_code, const std::string& message)
      : std::runtime_error(message), status(http_status), code(error_code) {}

  unsigned status;
  const char* code;
};

Rejection busy(std::string_view cause);
/// `cause` follows the words "the form".
Rejection bad_form(std::string_view cause);

Response response_to(const Rejection& rejection);

/// What to answer for the exception that is being handled. A failure of the server's own is logged, and
/// described only to operators, since it may name files and hosts.
Response response_to_exception(bool to_operator);

/// One line on standard error.
void log_line(std::string_view text);

}  // namespace thenar::server
