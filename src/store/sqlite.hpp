#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include "base/bytes.hpp"

struct sqlite3;
struct sqlite3_stmt;

/// SQLite with its statements kept prepared, and its failures thrown as `Error`s that name the gallery.
namespace thenar::store::sqlite {

/// How long to wait for another process to finish writing.
inline constexpr std::chrono::seconds kPatience{30};

class Connection;

/// The result of one statement. Text and bytes last until the next row.
class Rows {
 public:
  bool next();
  std::int64_t integer(int column) const;
  std::string_view text(int column) const;
  Bytes bytes(int column) const;

 private:
  friend Connection;
  Rows(Connection& connection, sqlite3_stmt* statement);
  void bind(int place, std::int64_t value);
  void bind(int place, std::string_view value);
  void bind(int place, ByteSpan value);

  Connection& connection_;
  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement_;
};

/// For one thread at a time.
class Connection {
 public:
  enum class Access {
    shared,
    frozen,  ///< Takes no lock and makes no file, so it must not outlast a change to the database.
  };

  /// Never makes the file. Messages call it `name`.
  Connection(const std::filesystem::path& file, std::string name, Access access = Access::shared);

  /// `sql` is a literal, known again by its address. The values must outlive the result.
  template <typename... Values>
  Rows query(const char* sql, const Values&... values) {
    Rows rows(*this, prepared(sql));
    [[maybe_unused]] int place = 0;
    (rows.bind(++place, values), ...);
    return rows;
  }
  template <typename... Values>
  void run(const char* sql, const Values&... values) {
    query(sql, values...).next();
  }
  /// Several statements, used once.
  void run_script(const std::string& sql);
  /// How long each statement may wait for a lock. It is `kPatience` at first.
  void allow(std::chrono::milliseconds wait);
  /// False if a transaction is still open, in which case the connection must be closed.
  bool roll_back() noexcept;

  const std::string& name() const { return name_; }

 private:
  friend Rows;
  sqlite3_stmt* prepared(const char* sql);
  void check(int status) const;

  std::string name_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
  std::unordered_map<const char*, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> statements_;
};

}  // namespace thenar::store::sqlite
