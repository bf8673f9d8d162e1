#include "store/store.hpp"

#include "base/new_file.hpp"
#include "store/sqlite_store.hpp"
#include "thenar/result.hpp"

namespace thenar::store {
namespace {

std::filesystem::path file_at(const std::string& location) {
  if (location.empty()) throw Error(ErrorCode::invalid_argument, "the gallery's file name is empty");
  // Taken for a path, a URL would become folders named after its password. For that reason it is not quoted.
  if (location.find("://") != std::string::npos)
    throw Error(ErrorCode::invalid_argument, "the gallery must be a file, not a URL");
  return location;
}

}  // namespace

bool exists(const std::string& location) { return !is_missing(file_at(location)); }

std::unique_ptr<Store> open(const std::string& location) { return open_sqlite(file_at(location)); }

bool create(const std::string& location, const std::function<void(Transaction&)>& fill) {
  return create_sqlite(file_at(location), fill);
}

}  // namespace thenar::store
