#pragma once

#include <nlohmann/json_fwd.hpp>

#include "thenar/access.hpp"
#include "thenar/inspect.hpp"

/// The library's results as the program prints them and the service sends them.
namespace thenar {

using Json = nlohmann::ordered_json;

/// On one line if `indent` is negative. Bytes that are not UTF-8, as a file's name may have, are replaced.
std::string serialised(const Json& object, int indent = -1);

Json error_as_json(std::string_view code, std::string_view message);
Json as_json(const Refusal& refusal, std::string_view file);
Json as_json(const Comparison& comparison);
Json as_json(std::span<const Corner> points);
Json as_json(const Inspection& inspection);
Json as_json(const Person& person);
Json as_json(const Enrollment& enrollment);
Json as_json(const Identification& found);
Json as_json(const Token& token);
Json as_json(const IssuedToken& issued);
Json as_json(std::span<const Token> tokens);

}  // namespace thenar
