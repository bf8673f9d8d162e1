#pragma once

#include <memory>

#include "server/fields.hpp"
#include "server/microhttpd.hpp"

namespace thenar::server {

/// Gathers a request's fields from its query, and from its body as that arrives. Faults throw `Rejection`.
class Form {
 public:
  explicit Form(MHD_Connection* connection);
  Form(const Form&) = delete;
  Form& operator=(const Form&) = delete;

  void read(std::string_view piece);
  Fields finish();

 private:
  void start_field(const char* name, const char* file_name);
  bool take(const char* name, const char* file_name, std::uint64_t offset, std::string_view piece) noexcept;

  MHD_Connection* connection_;
  Fields fields_;
  std::size_t from_query_ = 0;
  std::exception_ptr failure_;  // Of a callback, through which nothing may be thrown.
  std::unique_ptr<MHD_PostProcessor, MHD_Result (*)(MHD_PostProcessor*)> parser_;
};

}  // namespace thenar::server
