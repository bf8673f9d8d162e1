#include "server/exchange.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "server/files.hpp"
#include "server/reply.hpp"

namespace thenar::server {
namespace {

using Phase = Watchdog::Phase;

std::string_view token_of(MHD_Connection* connection) {
  std::string_view value = header_of(connection, MHD_HTTP_HEADER_AUTHORIZATION);
  if (!are_same_word(value.substr(0, value.find(' ')), "Bearer"))
    throw Error(ErrorCode::unauthorized, "give a token in the header Authorization: Bearer TOKEN");
  value = value.substr(0, value.find_last_not_of(" \t") + 1);
  return value.substr(value.rfind(' ') + 1);
}

std::size_t stated_length(MHD_Connection* connection) {
  const std::string_view text = header_of(connection, MHD_HTTP_HEADER_CONTENT_LENGTH);
  std::size_t length = 0;
  std::from_chars(text.data(), text.data() + text.size(), length);
  return length;
}

// After so long, libmicrohttpd ends the request as timed out. Zero is for ever.
void allow_silence(MHD_Connection* connection, std::chrono::seconds most) {
  MHD(set_connection_option)(connection, MHD_CONNECTION_OPTION_TIMEOUT, static_cast<unsigned>(most.count()));
}

Rejection too_slow() { return {408, "too_slow", "the request took too long to arrive"}; }

}  // namespace

Exchange::Exchange(Daemon& daemon, MHD_Connection* connection)
    : daemon_(daemon), connection_(connection), socket_(socket_of(connection)) {}

MHD_Result Exchange::begin(std::string_view method, std::string_view path) try {
  if (MHD(get_connection_info)(connection_, MHD_CONNECTION_INFO_REQUEST_HEADER_SIZE)->header_size >
      kMaxHeaderBytes)
    throw Rejection(431, "too_large", fmt::format("the headers have more than {} KB", kMaxHeaderBytes >> 10));
  if (method == "HEAD") method = "GET";
  route_ = route_for(method, path);
  if (route_ == nullptr) file_ = file_at(path);
  if (route_ == nullptr && !(file_ && method == "GET")) {
    const std::string methods = file_ ? "GET" : methods_for(path);
    if (methods.empty())
      throw Rejection(404, "not_found", "there is no such route; /openapi.json lists them");
    Response response = json_response(error_as_json("wrong_method", "this route takes " + methods), 405);
    response.headers.emplace_back("Allow", methods);
    return reply(response);
  }
  if (route_ != nullptr && !route_->roles.empty()) admit();
  const std::size_t length = stated_length(connection_);
  check_size(length);
  form_.emplace(connection_, length);
  body_due_ = std::chrono::steady_clock::now() + daemon_.service_.watchdog.patience();
  check_time();
  return MHD_YES;
} catch (const std::exception&) {
  return reply(failure());
}

void Exchange::admit() {
  const std::string_view secret = token_of(connection_);
  {
    const auto turn = daemon_.tokens_.take("");
    caller_ = daemon_.service_.access.authenticate(secret);
  }
  if (std::ranges::count(route_->roles, caller_.token.role) == 0) {
    throw Error(ErrorCode::forbidden, fmt::format("the {} role may not {} {}", name_of(caller_.token.role),
                                                  route_->method, route_->path));
  }
  claim_.emplace(daemon_.quota_, caller_.credential);
  enter(Phase::receiving);
  // After entering, so that a shutdown either waits for this request or is seen by it.
  if (daemon_.stopping_) throw busy("the server is stopping");
}

void Exchange::check_size(std::size_t bytes) const {
  const bool takes_captures = route_ != nullptr && route_->takes_captures;
  if (bytes <= (takes_captures ? kMaxBodyBytes : kMaxFormBytes)) return;
  throw Rejection(413, "too_large",
                  takes_captures ? fmt::format("the upload has more than {} MB", kMaxBodyBytes >> 20)
                                 : fmt::format("the form has more than {} KB", kMaxFormBytes >> 10));
}

// A TLS session does not outlive the watchdog's cut, so a late body is ended here, where it can be told why.
void Exchange::check_time() const {
  const auto left = body_due_ - std::chrono::steady_clock::now();
  if (left <= left.zero()) throw too_slow();
  allow_silence(connection_, ceil<std::chrono::seconds>(left));
}

MHD_Result Exchange::receive(std::string_view piece) try {
  check_size(form_->size() + piece.size());
  check_time();
  if (claim_) claim_->add_bytes(piece.size());
  form_->read(piece);
  return MHD_YES;
} catch (const std::exception&) {
  interrupt(failure());
  return MHD_NO;
}

MHD_Result Exchange::answer() try {
  read_whole_ = true;
  allow_silence(connection_, {});
  if (file_) return reply(std::move(*file_));
  const Fields fields = form_->finish();
  route_->check(fields, caller_);
  if (claim_) enter(Phase::working);
  // Health and readiness touch nothing, and must answer however busy the server is.
  Turns* turns = route_->takes_captures   ? &daemon_.captures_
                 : claim_                 ? &daemon_.chores_
                 : route_->fields.empty() ? nullptr
                                          : &daemon_.tokens_;
  auto turn = turns == nullptr ? nullptr : turns->take(caller_.credential);
  Response response = route_->answer({daemon_.service_, caller_, fields});
  turn.reset();
  return reply(std::move(response));
} catch (const std::exception&) {
  return reply(failure());
}

void Exchange::end(bool timed_out) {
  if (timed_out && !replied_) interrupt(response_to(too_slow()));
  form_.reset();
  claim_.reset();
  enter(Phase::idle);
  if (replied_ && !read_whole_) linger(connection_);
}

Response Exchange::failure() const { return response_to_exception(caller_.token.role == Role::operator_); }

MHD_Result Exchange::reply(Response response) {
  count(response);
  if (claim_) enter(Phase::sending);
  if (daemon_.stopping_) response.headers.emplace_back("Connection", "close");
  if (response.more) {
    // Each piece that the client takes earns it more time, unless that would hold up a shutdown.
    response.more = [&daemon = daemon_, socket = socket_, more = std::move(response.more)] {
      if (!daemon.stopping_) daemon.service_.watchdog.enter(socket, Phase::sending);
      const auto turn = daemon.chores_.take("");
      return more();
    };
  }
  return queue_reply(connection_, std::move(response));
}

void Exchange::interrupt(const Response& response) {
  count(response);
  interrupt_with(connection_, response);
}

void Exchange::count(const Response& response) {
  replied_ = true;
  daemon_.service_.metrics.count_request(
      route_ != nullptr ? fmt::format("{} {}", route_->method, route_->path) : "other", response.status,
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count());
}

void Exchange::enter(Phase phase) { daemon_.service_.watchdog.enter(socket_, phase); }

}  // namespace thenar::server
