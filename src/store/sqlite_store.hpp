#pragma once

#include <filesystem>

#include "store/store.hpp"

namespace thenar::store {

/// `open` and `create` for a store that is one SQLite file. Its schema is in docs/formats.md.
std::unique_ptr<Store> open_sqlite(const std::filesystem::path& file);
bool create_sqlite(const std::filesystem::path& file, const std::function<void(Transaction&)>& fill);

}  // namespace thenar::store
