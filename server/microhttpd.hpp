#pragma once

#include <microhttpd.h>

#include "base/shared_library.hpp"

namespace thenar::server {

inline const SharedLibrary& microhttpd() {
  static const SharedLibrary library("libmicrohttpd.so.12", "libmicrohttpd12");
  return library;
}

/// `MHD(start_daemon)` is libmicrohttpd's `MHD_start_daemon`.
#define MHD(name) THENAR_FUNCTION_OF(thenar::server::microhttpd(), MHD_##name)

/// Empty if the request has none.
inline std::string_view header_of(MHD_Connection* connection, const char* name) {
  const char* value = MHD(lookup_connection_value)(connection, MHD_HEADER_KIND, name);
  return value == nullptr ? "" : value;
}

inline int socket_of(MHD_Connection* connection) {
  return MHD(get_connection_info)(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

}  // namespace thenar::server
