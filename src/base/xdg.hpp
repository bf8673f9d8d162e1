#pragma once

#include <cstdlib>
#include <filesystem>
#include <optional>

namespace thenar {

/// Thenar's folder under the one that an XDG variable names, or else under its default in the home folder.
inline std::optional<std::filesystem::path> xdg_folder(const char* variable, const char* under_home) {
  // The specification says to ignore a relative path.
  const auto absolute_path_in = [](const char* name) -> std::optional<std::filesystem::path> {
    const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe): the library never sets one.
    return value != nullptr && *value == '/' ? std::optional(value) : std::nullopt;
  };
  if (const auto named = absolute_path_in(variable)) return *named / "thenar";
  if (const auto home = absolute_path_in("HOME")) return *home / under_home / "thenar";
  return std::nullopt;
}

}  // namespace thenar
