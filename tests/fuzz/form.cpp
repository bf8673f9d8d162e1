#include <cstdint>
#include <cstdlib>

#include "server/multipart.hpp"
#include "server/response.hpp"

// The input is a Content-Type on one line, and then a body.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) try {
  using namespace thenar::server;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const std::string_view type = text.substr(0, text.find('\n'));
  const std::string_view boundary = parameter_of(type, "boundary");
  if (!is_of_kind(type, "multipart/form-data") || boundary.empty()) return 0;
  Fields fields;
  add_parts(text.substr(type.size()), boundary, fields);
  for (const Field& field : fields.all) {
    const bool runs_on = field.value.find("\r\n--" + std::string(boundary)) != std::string_view::npos;
    if (field.name.empty() || runs_on) std::abort();
  }
  return 0;
} catch (const thenar::server::Rejection&) {
  return 0;
}
