#pragma once

#include "server/fields.hpp"
#include "server/microhttpd.hpp"

namespace thenar::server {

/// Gathers a request's body as it arrives, and finds the fields in that and in the query. Faults throw
/// `Rejection`.
class Form {
 public:
  /// `stated_bytes` is the length of the body, or 0 if that is not known.
  Form(MHD_Connection* connection, std::size_t stated_bytes);
  Form(const Form&) = delete;
  Form& operator=(const Form&) = delete;

  std::size_t size() const { return body_.size(); }
  void read(std::string_view piece);
  /// Called once, after the last piece. The fields are valid while this and the request last.
  Fields finish();

 private:
  MHD_Connection* connection_;
  std::string_view boundary_;
  bool is_url_encoded_;
  std::string body_;
};

}  // namespace thenar::server
