#pragma once

#include "server/response.hpp"

namespace thenar::server {

/// The console's files and openapi.json, which are built into the program.
std::optional<Response> file_at(std::string_view path);

}  // namespace thenar::server
