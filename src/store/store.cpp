#include "store/store.hpp"

#include <algorithm>

#include "base/file.hpp"
#include "store/location.hpp"
#include "store/postgres/store.hpp"
#include "store/sqlite_store.hpp"
#include "thenar/result.hpp"

namespace thenar::store {
namespace {

std::filesystem::path file_at(const std::string& location) {
  if (location.empty()) throw Error(ErrorCode::invalid_argument, "the gallery's file name is empty");
  return location;
}

}  // namespace

std::vector<std::optional<PersonRows>> Snapshot::people(std::span<const std::string> ids) {
  std::vector<std::optional<PersonRows>> all(ids.size());
  std::ranges::transform(ids, all.begin(), [&](const std::string& id) { return person(id); });
  return all;
}

std::vector<std::optional<Record>> Snapshot::records(std::span<const std::string> ids) {
  std::vector<std::optional<Record>> all(ids.size());
  std::ranges::transform(ids, all.begin(), [&](const std::string& id) { return record(id); });
  return all;
}

bool exists(const std::string& location) {
  const auto url = url_in(location);
  return url ? postgres::exists(*url) : !is_missing(file_at(location));
}

std::unique_ptr<Store> open(const std::string& location) {
  const auto url = url_in(location);
  return url ? postgres::open(*url) : open_sqlite(file_at(location));
}

bool create(const std::string& location, const std::function<void(Transaction&)>& fill) {
  const auto url = url_in(location);
  return url ? postgres::create(*url, fill) : create_sqlite(file_at(location), fill);
}

}  // namespace thenar::store
