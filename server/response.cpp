#include "server/response.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <nlohmann/json.hpp>

namespace thenar::server {
namespace {

unsigned status_for(ErrorCode code) {
  switch (code) {
    case ErrorCode::invalid_argument:
    case ErrorCode::invalid_image:
    case ErrorCode::trait_mismatch:
      return 400;
    case ErrorCode::unauthorized:
      return 401;
    case ErrorCode::forbidden:
      return 403;
    case ErrorCode::unknown_id:
      return 404;
    case ErrorCode::name_taken:
    case ErrorCode::damaged_gallery:
      return 409;
    case ErrorCode::too_large:
      return 413;
    default:  // The gallery, its key or its disk.
      return 503;
  }
}

Response failure(unsigned status, std::string_view code, std::string_view message) {
  Response response = json_response(error_as_json(code, message), status);
  if (status == 401) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (status == 503) response.headers.emplace_back("Retry-After", "1");
  return response;
}

}  // namespace

Response json_response(const Json& object, unsigned status) {
  return {status, "application/json", serialised(object) + '\n'};
}

Rejection busy(std::string_view cause) { return {503, "busy", fmt::format("{}; try again", cause)}; }

Rejection bad_form(std::string_view cause) {
  return {400, "invalid_form", fmt::format("the form {}", cause)};
}

Response response_to(const Rejection& rejection) {
  return failure(rejection.status, rejection.code, rejection.what());
}

Response response_to_exception(bool to_operator) {
  const auto own_failure = [&](unsigned status, std::string_view code, std::string_view message) {
    log_line(message);
    return failure(status, code, to_operator ? message : "the server cannot do this now; its log says why");
  };
  try {
    throw;
  } catch (const Rejection& rejection) {
    return response_to(rejection);
  } catch (const Throttled& throttled) {
    Json object = error_as_json(name_of(throttled.code()), throttled.what());
    object["retry_after"] = throttled.wait().count();
    Response response = json_response(object, 429);
    response.headers.emplace_back("Retry-After", std::to_string(throttled.wait().count()));
    return response;
  } catch (const Error& error) {
    const unsigned status = status_for(error.code());
    return status == 503 || error.code() == ErrorCode::damaged_gallery
               ? own_failure(to_operator ? status : 503, name_of(error.code()), error.what())
               : failure(status, name_of(error.code()), error.what());
  } catch (const std::bad_alloc&) {
    return own_failure(503, "busy", "there is not enough memory; try again");
  } catch (const std::exception& error) {
    return own_failure(500, "internal", error.what());
  }
}

void log_line(std::string_view text) { std::fputs(fmt::format("thenar: {}\n", text).c_str(), stderr); }

}  // namespace thenar::server
