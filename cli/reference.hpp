#pragma once

#include <span>
#include <string_view>

#include "command.hpp"

// The man page and shell completion, made from the commands themselves so that they cannot go stale.
namespace thenar::cli {

inline constexpr const char* kPurpose =
    "Recognises people by the print of the palm and the veins on the back of the hand.";
inline constexpr const char* kExitStatuses = "0 match or success, 1 no match, 2 error, 3 refused.";

Status print_man_page(std::span<const Command> commands, std::span<const Option> general);

/// Prints what the last of `words`, which may be empty, could become. Nothing leaves the shell to offer
/// files.
Status print_completions(std::span<const Command> commands, std::span<const Option> general,
                         std::span<const std::string_view> words);

}  // namespace thenar::cli
