#pragma once

#include <span>
#include <string>
#include <string_view>

#include "json/results.hpp"

namespace thenar::cli {

enum class Status { success = 0, no_match = 1, error = 2, refused = 3 };

using thenar::as_json;

/// Prints what a command has to say, for a person or as one JSON object. Each call returns the exit status.
struct Output {
  Status result(Status status, const Json& object, std::string_view text) const;
  Status comparison(const Comparison& comparison) const;
  Status refusal(std::string_view file, const Refusal& refusal) const;
  Status error(std::string_view code, std::string_view cause) const;

  bool json = false;
  std::span<char* const> arguments;  ///< An error may quote any of them, and must not show a password.
};

/// Such as "1 person" or "2 people".
std::string counted(std::size_t count, std::string_view one, std::string_view many);

/// A name from outside, without the control characters that would command a terminal.
std::string printable(std::string_view text);

}  // namespace thenar::cli
