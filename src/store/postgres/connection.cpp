#include "store/postgres/connection.hpp"

#include <fmt/core.h>
#include <libpq-fe.h>
#include <poll.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <utility>

#include "base/shared_library.hpp"

namespace thenar::store::postgres {
namespace {

using std::chrono::milliseconds;

const SharedLibrary& libpq() {
  static const SharedLibrary library("libpq.so.5", "libpq5");
  return library;
}
#define PQ(name) THENAR_FUNCTION_OF(libpq(), PQ##name)

// The numbers of types are fixed in PostgreSQL's catalogue.
constexpr Oid kBytea = 17;
constexpr Oid kBigint = 20;
constexpr Oid kByteaArray = 1001;

void append_big_endian(std::string& bytes, std::uint64_t number, int size) {
  while (size-- > 0) bytes += static_cast<char>(number >> (8 * size));
}

std::string_view take(std::string_view& bytes, std::size_t size) {
  const std::string_view taken = bytes.substr(0, size);
  bytes.remove_prefix(taken.size());
  return taken;
}

std::uint64_t big_endian(std::string_view bytes) {
  std::uint64_t number = 0;
  for (const unsigned char byte : bytes) number = number << 8 | byte;
  return number;
}

Bytes as_bytes(std::string_view text) {
  const auto* start = reinterpret_cast<const std::byte*>(text.data());
  return {start, start + text.size()};
}

// libpq gives a line to each host that it tried, and indents its guesses at the cause.
std::string on_one_line(std::string_view message) {
  std::string joined;
  while (!message.empty()) {
    const std::string_view line = take(message, message.find('\n'));
    take(message, 1);
    if (!line.starts_with('\t')) (joined += joined.empty() ? "" : "; ") += line;
  }
  return joined;
}

}  // namespace

Address::Address(const Url& url) : Url(url) {
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQ(conninfoParse)(whole.c_str(), nullptr), PQ(conninfoFree));
  // libpq's own message would quote the URL.
  if (!options) {
    throw Error(ErrorCode::invalid_argument,
                "the gallery's URL is malformed, or has a setting that libpq does not know; in a password, "
                "write % as %25 and & as %26");
  }
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val == nullptr || option->keyword != std::string_view("connect_timeout")) continue;
    constexpr int kMostSeconds = 3600;
    const std::string_view given = option->val;
    int seconds = 0;
    if (std::from_chars(given.begin(), given.end(), seconds).ptr != given.end() || seconds < 1 ||
        seconds > kMostSeconds) {
      throw Error(ErrorCode::invalid_argument,
                  fmt::format("{}: connect_timeout must be from 1 to {} seconds", shown, kMostSeconds));
    }
    patience = std::chrono::seconds(seconds);
  }
}

// XX001 and XX002 are a corrupt table and a corrupt index. All else may pass, or be put right at the server.
Failure::Failure(const Address& address, std::string_view cause, std::string_view state)
    : Error(
          state == "XX001" || state == "XX002" ? ErrorCode::damaged_gallery : ErrorCode::gallery_unavailable,
          fmt::format("{}: {}", address.shown, on_one_line(cause))) {
  state.copy(state_.data(), state_.size() - 1);
}

Rows::Rows(pg_result* result) : result_(result, PQ(clear)), count_(PQ(ntuples)(result)) {}

std::int64_t Rows::integer(int column) const { return static_cast<std::int64_t>(big_endian(text(column))); }

std::string_view Rows::text(int column) const {
  return {PQ(getvalue)(result_.get(), row_, column),
          static_cast<std::size_t>(PQ(getlength)(result_.get(), row_, column))};
}

Bytes Rows::bytes(int column) const { return as_bytes(text(column)); }

// An array is its number of dimensions, a flag for NULLs, the elements' type, the length and first index of
// each dimension, and then each element after its size, which is -1 for NULL. All these take 4 bytes.
std::vector<Bytes> Rows::list(int column) const {
  std::string_view rest = text(column);
  const std::uint64_t dimensions = big_endian(take(rest, 4));
  take(rest, 8 + 8 * dimensions);
  std::vector<Bytes> all;
  while (!rest.empty()) {
    const std::uint64_t size = big_endian(take(rest, 4));
    if (size > rest.size()) break;
    all.push_back(as_bytes(take(rest, size)));
  }
  return all;
}

Value::Value(const std::vector<Bytes>& list) : type_(kByteaArray) {
  for (const std::size_t field : std::array<std::size_t, 5>{1, 0, kBytea, list.size(), 1})
    append_big_endian(own_, field, 4);
  for (const Bytes& element : list) {
    append_big_endian(own_, element.size(), 4);
    own_ += as_text(element);
  }
}

Value::Value(std::int64_t number) : type_(kBigint) { append_big_endian(own_, number, 8); }

// A null pointer would send NULL instead of an empty value.
Value::Value(std::string_view text) : type_(kBytea), lent_(text.empty() ? "" : text) {}

Value::Value(const Bytes& bytes) : Value(as_text(bytes)) {}

Connection::Connection(const Address& address)
    : address_(address), link_(nullptr, PQ(finish)), silence_(address.patience) {
  const std::string seconds = std::to_string(address.patience.count() / 1000);
  const std::string dead_after = std::to_string(address.for_a_write().count());
  // The URL overrides what stands before it, and is overridden by what follows.
  const std::array<const char*, 8> names = {
      "fallback_application_name", "connect_timeout", "keepalives_idle",      "keepalives_interval",
      "tcp_user_timeout",          "dbname",          "target_session_attrs", nullptr};
  const std::array<const char*, 8> values = {
      "thenar",           seconds.c_str(),       seconds.c_str(), seconds.c_str(),
      dead_after.c_str(), address.whole.c_str(), "read-write",    nullptr};
  link_.reset(PQ(connectdbParams)(names.data(), values.data(), 1));
  if (!link_) throw std::bad_alloc();
  check(PQ(status)(link_.get()) == CONNECTION_OK);
  // By default they go to standard error.
  PQ(setNoticeProcessor)(link_.get(), [](void*, const char*) {}, nullptr);
  check(PQ(setnonblocking)(link_.get(), 1) == 0 && PQ(enterPipelineMode)(link_.get()) == 1);
  configure();
}

// The server logs an error if it is left with an answer unread.
Connection::~Connection() {
  try {
    allow(milliseconds(100));
    if (is_open()) collect();
  } catch (const std::exception&) {
    link_.reset();
  }
}

// Every statement is written for one index. Left to choose, the planner would scan a table that is small, and
// keep that plan while a load makes the table large.
void Connection::configure() {
  queue("SET search_path = pg_catalog");
  queue(R"(
    SELECT set_config('synchronous_commit', replace(current_setting('synchronous_commit'), 'off', 'on'), false),
      set_config('lock_timeout', $1::text, false),
      set_config('idle_in_transaction_session_timeout', $2::text, false),
      set_config('tcp_user_timeout', $3::text, false),
      set_config('tcp_keepalives_idle', $4::text, false), set_config('tcp_keepalives_interval', $4::text, false),
      set_config('enable_seqscan', 'off', false), set_config('enable_bitmapscan', 'off', false),
      set_config('plan_cache_mode', 'force_generic_plan', false), set_config('jit', 'off', false))",
        {address_.for_a_lock().count(), address_.for_a_chore().count(), address_.for_a_write().count(),
         address_.patience.count() / 1000});
  // Or it would be part of the first transaction, which could then not choose its isolation.
  flush();
}

void Connection::fail(std::string_view cause, std::string_view state) {
  // The cause may lie in the link's own memory.
  const auto closing = std::move(link_);
  throw Failure(address_, cause, state);
}

void Connection::check(bool succeeded) {
  if (!succeeded) fail(is_open() ? PQ(errorMessage)(link_.get()) : "the transaction has failed already");
}

void Connection::ask(const char* sql, Values values) {
  constexpr std::size_t kMostValues = 8;
  constexpr int kBinary = 1;
  std::array<Oid, kMostValues> types{};
  std::array<const char*, kMostValues> starts{};
  std::array<int, kMostValues> sizes{};
  std::array<int, kMostValues> formats{};
  formats.fill(kBinary);
  int count = 0;
  for (const Value& value : values) {
    types.at(count) = value.type();
    starts[count] = value.bytes().data();
    sizes[count++] = static_cast<int>(value.bytes().size());
    unflushed_bytes_ += value.bytes().size();
  }
  constexpr std::size_t kBytesOfFraming = 64;
  unflushed_bytes_ += kBytesOfFraming;
  check(is_open());
  const auto [statement, is_new] = prepared_.try_emplace(sql);
  std::string& name = statement->second;
  if (is_new) {
    name = std::to_string(prepared_.size());
    check(PQ(sendPrepare)(link_.get(), name.c_str(), sql, count, types.data()) == 1);
  }
  check(PQ(sendQueryPrepared)(link_.get(), name.c_str(), count, starts.data(), sizes.data(), formats.data(),
                              kBinary) == 1);
}

void Connection::queue(const char* sql, Values values) {
  ask(sql, values);
  // At 8 KB libpq sends by itself, and the server does not count the wait for the rest of a batch as idle.
  constexpr std::size_t kBytesPerBatch = 2048;
  // Bounds the memory that unread answers take.
  constexpr int kBatchesUnderWay = 256;
  if (unflushed_bytes_ >= kBytesPerBatch) flush();
  if (unanswered_flushes_ >= kBatchesUnderWay) collect();
}

Rows Connection::query(const char* sql, Values values) {
  ask(sql, values);
  return std::move(answers(1).at(0));
}

std::vector<Rows> Connection::answers(std::size_t count) {
  flush();
  std::vector<Rows> all = collect();
  all.erase(all.begin(), all.end() - static_cast<std::ptrdiff_t>(std::min(count, all.size())));
  return all;
}

Rows Connection::query(milliseconds limit, const char* sql, Values values) {
  const milliseconds usual = std::exchange(silence_, limit);
  Rows rows = query(sql, values);
  silence_ = usual;
  return rows;
}

void Connection::leave_with(const char* sql) noexcept {
  try {
    ask(sql, {});
    flush();
  } catch (const std::exception&) {
    link_.reset();
  }
}

void Connection::flush() {
  check(is_open() && PQ(pipelineSync)(link_.get()) == 1);
  unflushed_bytes_ = 0;
  ++unanswered_flushes_;
  // The server may be unable to read on until its answers have been taken.
  for (int left = 0; (left = PQ(flush)(link_.get())) != 0; await(POLLIN | POLLOUT)) check(left > 0);
}

// The results of the statements that give rows.
std::vector<Rows> Connection::collect() {
  std::vector<Rows> all;
  while (unanswered_flushes_ > 0) {
    while (PQ(isBusy)(link_.get()) == 1) await(POLLIN);
    PGresult* const result = PQ(getResult)(link_.get());
    if (result == nullptr) {
      check(PQ(status)(link_.get()) == CONNECTION_OK);
      continue;
    }
    Rows rows(result);
    const ExecStatusType status = PQ(resultStatus)(result);
    if (status == PGRES_PIPELINE_SYNC) {
      --unanswered_flushes_;
    } else if (status == PGRES_TUPLES_OK) {
      all.push_back(std::move(rows));
    } else if (status != PGRES_COMMAND_OK) {
      const char* const state = PQ(resultErrorField)(result, PG_DIAG_SQLSTATE);
      const char* const cause = PQ(resultErrorField)(result, PG_DIAG_MESSAGE_PRIMARY);
      check(state != nullptr && cause != nullptr);
      fail(cause, state);
    }
  }
  return all;
}

// False if the socket stayed quiet.
bool Connection::receive(short events, milliseconds most) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + most;
  pollfd socket{PQ(socket)(link_.get()), events};
  int ready = 0;
  do {
    const auto left = std::chrono::ceil<milliseconds>(deadline - Clock::now()).count();
    ready = poll(&socket, 1, static_cast<int>(std::clamp<std::int64_t>(left, 0, INT32_MAX)));
  } while (ready < 0 && errno == EINTR);
  if (ready > 0) check(PQ(consumeInput)(link_.get()) == 1);
  return ready > 0;
}

void Connection::await(short events) {
  if (!receive(events, silence_))
    fail(fmt::format("the database did not answer in {} seconds", silence_.count() / 1000));
}

bool Connection::await_notification(milliseconds most) {
  const auto take_all = [&] {
    bool any = false;
    for (; PGnotify* const notification = PQ(notifies)(link_.get()); any = true) PQ(freemem)(notification);
    return any;
  };
  if (take_all()) return true;
  const bool heard = receive(POLLIN, most);
  take_all();
  return heard;
}

#undef PQ

}  // namespace thenar::store::postgres
