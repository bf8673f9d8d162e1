#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include "base/bytes.hpp"
#include "store/location.hpp"
#include "thenar/result.hpp"

struct pg_conn;
struct pg_result;

/// libpq as a pipeline of prepared statements with binary values, in which no wait is endless.
namespace thenar::store::postgres {

/// A URL that libpq can read, and how long to wait for what it names.
struct Address : Url {
  explicit Address(const Url& url);

  std::chrono::milliseconds for_a_lock() const { return 2 * patience; }
  std::chrono::milliseconds for_a_write() const { return for_a_lock() + patience; }
  /// For work that grows with the gallery.
  std::chrono::milliseconds for_a_chore() const { return 120 * patience; }

  /// For a connection, the answer to a read, or a writer that has stalled. It is the URL's `connect_timeout`.
  std::chrono::milliseconds patience = std::chrono::seconds(5);
};

class Failure : public Error {
 public:
  /// `state` is PostgreSQL's SQLSTATE, or empty if the server gave none.
  Failure(const Address& address, std::string_view cause, std::string_view state = "");

  bool is_lock_timeout() const { return state() == "55P03"; }
  /// A schema, table or column is not there.
  bool is_missing_name() const { return state() == "3F000" || state() == "42P01" || state() == "42703"; }

 private:
  std::string_view state() const { return state_.data(); }

  std::array<char, 6> state_{};
};

/// The result of one statement. Every integer must be a `bigint`. NULL reads as 0, or as empty.
class Rows {
 public:
  explicit Rows(pg_result* result = nullptr);

  bool next() { return ++row_ < count_; }
  std::int64_t integer(int column) const;
  std::string_view text(int column) const;
  Bytes bytes(int column) const;
  /// A `bytea[]`, up to its first NULL.
  std::vector<Bytes> list(int column) const;

 private:
  std::unique_ptr<pg_result, void (*)(pg_result*)> result_;
  int count_ = 0;
  int row_ = -1;
};

/// A parameter: a `bigint`, a `bytea`, which it does not copy, or a `bytea[]`.
class Value {
 public:
  Value(std::int64_t number);
  Value(std::string_view text);
  Value(const std::string& text) : Value(std::string_view(text)) {}
  Value(const Bytes& bytes);
  Value(const std::vector<Bytes>& list);

  unsigned type() const { return type_; }
  std::string_view bytes() const { return own_.empty() ? lent_ : own_; }

 private:
  unsigned type_;
  std::string own_;
  std::string_view lent_;
};

/// For one thread at a time. Its first `Failure` closes it, which rolls back whatever is open.
class Connection {
 public:
  using Values = std::initializer_list<Value>;

  /// The address must outlive it.
  explicit Connection(const Address& address);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  /// Does not wait: if the statement fails, a later call throws. `sql` is a literal, known again by its
  /// address.
  void queue(const char* sql, Values values = {});
  /// Waits for all that is queued.
  void finish() { answers(0); }
  /// Waits for this statement, which must give rows, and for all that are queued before it.
  Rows query(const char* sql, Values values = {});
  /// The same, with a limit of its own on the server's silence.
  Rows query(std::chrono::milliseconds limit, const char* sql, Values values = {});
  /// For several statements that give rows, in one round trip: `ask` for each, and then take their `answers`.
  void ask(const char* sql, Values values = {});
  std::vector<Rows> answers(std::size_t count);
  /// Sends the last statement of a transaction. The next user of the connection reads the answer.
  void leave_with(const char* sql) noexcept;
  /// False if the time passed without a notification.
  bool await_notification(std::chrono::milliseconds most);

  /// How long the server may stay silent from now on.
  void allow(std::chrono::milliseconds silence) { silence_ = silence; }
  bool is_open() const { return link_ != nullptr; }
  const Address& address() const { return address_; }
  [[noreturn]] void fail(std::string_view cause, std::string_view state = "");

 private:
  void configure();
  void flush();
  std::vector<Rows> collect();
  bool receive(short events, std::chrono::milliseconds most);
  void await(short events);
  void check(bool succeeded);

  const Address& address_;
  std::unique_ptr<pg_conn, void (*)(pg_conn*)> link_;
  std::unordered_map<const char*, std::string> prepared_;
  std::chrono::milliseconds silence_;
  std::size_t unflushed_bytes_ = 0;
  int unanswered_flushes_ = 0;
};

}  // namespace thenar::store::postgres
