#include "store/sqlite.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include "thenar/result.hpp"

namespace thenar::store::sqlite {
namespace {

// Every byte is escaped, so that no file name can be read as an option.
std::string uri_of(const std::filesystem::path& file, Connection::Access access) {
  std::string uri = "file:";
  for (const unsigned char letter : absolute(file).string()) uri += fmt::format("%{:02X}", letter);
  return access == Connection::Access::frozen ? uri + "?immutable=1" : uri;
}

}  // namespace

Rows::Rows(Connection& connection, sqlite3_stmt* statement)
    : connection_(connection), statement_(statement, sqlite3_reset) {}

void Rows::bind(int place, std::int64_t value) {
  connection_.check(sqlite3_bind_int64(statement_.get(), place, value));
}

// A null pointer would bind NULL instead of an empty value.
void Rows::bind(int place, std::string_view value) {
  connection_.check(sqlite3_bind_text64(statement_.get(), place, value.empty() ? "" : value.data(),
                                        value.size(), SQLITE_STATIC, SQLITE_UTF8));
}

void Rows::bind(int place, ByteSpan value) {
  connection_.check(value.empty() ? sqlite3_bind_zeroblob(statement_.get(), place, 0)
                                  : sqlite3_bind_blob64(statement_.get(), place, value.data(), value.size(),
                                                        SQLITE_STATIC));
}

bool Rows::next() {
  const int status = sqlite3_step(statement_.get());
  connection_.check(status);
  return status == SQLITE_ROW;
}

std::int64_t Rows::integer(int column) const { return sqlite3_column_int64(statement_.get(), column); }

std::string_view Rows::text(int column) const {
  const auto* start = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {start, start + sqlite3_column_bytes(statement_.get(), column)};
}

Bytes Rows::bytes(int column) const {
  const std::string_view value = text(column);
  const ByteSpan all = std::as_bytes(std::span(value));
  return {all.begin(), all.end()};
}

Connection::Connection(const std::filesystem::path& file, std::string name, Access access)
    : name_(std::move(name)), database_(nullptr, sqlite3_close) {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(uri_of(file, access).c_str(), &opened,
                                     SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
  database_.reset(opened);
  check(status);
  allow(kPatience);
}

void Connection::allow(std::chrono::milliseconds wait) {
  check(sqlite3_busy_timeout(database_.get(), static_cast<int>(wait.count())));
}

sqlite3_stmt* Connection::prepared(const char* sql) {
  if (const auto known = statements_.find(sql); known != statements_.end()) return known->second.get();
  sqlite3_stmt* statement = nullptr;
  check(sqlite3_prepare_v3(database_.get(), sql, -1, SQLITE_PREPARE_PERSISTENT, &statement, nullptr));
  statements_.try_emplace(sql, statement, sqlite3_finalize);
  return statement;
}

void Connection::run_script(const std::string& sql) {
  check(sqlite3_exec(database_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

bool Connection::roll_back() noexcept {
  return sqlite3_get_autocommit(database_.get()) != 0 ||
         sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr) == SQLITE_OK;
}

void Connection::check(int status) const {
  const auto failure = [&](ErrorCode code, std::string_view what) {
    return Error(code, fmt::format("{}: {} ({})", name_, what, sqlite3_errmsg(database_.get())));
  };
  switch (status) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
      return;
    case SQLITE_NOMEM:
      throw std::bad_alloc();
    case SQLITE_BUSY:
    case SQLITE_PROTOCOL:
      throw failure(ErrorCode::gallery_unavailable, "another process is holding the gallery; try again");
    case SQLITE_NOTADB:
      throw failure(ErrorCode::invalid_gallery, "not a Thenar gallery");
    case SQLITE_CANTOPEN:
    case SQLITE_PERM:
      throw failure(ErrorCode::unreadable_file, "cannot open the gallery; check its name and permissions");
    case SQLITE_READONLY:
      throw failure(ErrorCode::unwritable_file, "the gallery or its folder is read-only");
    case SQLITE_FULL:
      throw failure(ErrorCode::unwritable_file, "there is no room to write; free some space");
    case SQLITE_IOERR:
      throw failure(ErrorCode::gallery_unavailable, "the disk failed or is full");
    default:
      throw failure(ErrorCode::damaged_gallery, "the gallery is damaged; check it, or restore a backup");
  }
}

}  // namespace thenar::store::sqlite
