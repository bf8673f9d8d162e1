#pragma once

#include <filesystem>

#include "evaluate/header.hpp"

namespace thenar {

/// Makes a folder and those above it, if they are missing. Throws `Error` on failure.
inline void make_folder(const std::filesystem::path& folder) {
  std::error_code failure;
  create_directories(folder, failure);
  if (failure)
    throw fault_in(folder.string(), 0, "cannot make the folder: " + failure.message(),
                   ErrorCode::unwritable_file);
}

}  // namespace thenar
