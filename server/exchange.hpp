#pragma once

#include "server/daemon.hpp"
#include "server/form.hpp"
#include "server/routes.hpp"

namespace thenar::server {

/// One request, from its headers to the end of its reply, on its connection's thread. Its token is checked
/// before any of its body is kept.
class Exchange {
 public:
  Exchange(Daemon& daemon, MHD_Connection* connection);

  /// These three are called in order, `receive` any number of times. `MHD_NO` closes the connection.
  MHD_Result begin(std::string_view method, std::string_view path);
  MHD_Result receive(std::string_view piece);
  MHD_Result answer();
  /// Called last, whatever happened.
  void end(bool timed_out);

 private:
  void admit();
  void check_size(std::size_t bytes) const;
  void check_time() const;
  Response failure() const;
  MHD_Result reply(Response response);
  void interrupt(const Response& response);
  void count(const Response& response);
  void enter(Watchdog::Phase phase);

  Daemon& daemon_;
  MHD_Connection* connection_;
  int socket_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point body_due_;
  const Route* route_ = nullptr;
  std::optional<Response> file_;
  Caller caller_ = {.token = {.role = Role::device}};  // The least trusted, until a token says more.
  std::optional<Quota::Claim> claim_;
  std::optional<Form> form_;
  bool read_whole_ = false;
  bool replied_ = false;
};

}  // namespace thenar::server
