#include "server/form.hpp"

#include <fmt/core.h>

#include "server/limits.hpp"
#include "server/response.hpp"

namespace thenar::server {
namespace {

Rejection bad_form(std::string_view cause) {
  return {400, "invalid_form", fmt::format("the form {}", cause)};
}

}  // namespace

Form::Form(MHD_Connection* connection)
    : connection_(connection), parser_(nullptr, MHD(destroy_post_processor)) {
  const auto take_from_query = [](void* self, MHD_ValueKind, const char* name, std::size_t, const char* value,
                                  std::size_t size) {
    auto& form = *static_cast<Form*>(self);
    // A stray & gives a field with no name.
    const bool taken = *name == '\0' || form.take(name, nullptr, 0, {value, size});
    form.from_query_ = form.fields_.all.size();
    return taken ? MHD_YES : MHD_NO;
  };
  MHD(get_connection_values_n)(connection, MHD_GET_ARGUMENT_KIND, take_from_query, this);
  if (failure_) std::rethrow_exception(failure_);
}

void Form::start_field(const char* name, const char* file_name) {
  if (name == nullptr) throw bad_form("has a part with no name; write it in quotes, as in name=\"palm\"");
  if (fields_.all.size() == kMaxFields) throw bad_form(fmt::format("has more than {} fields", kMaxFields));
  fields_.all.push_back({name, "", file_name == nullptr ? "" : file_name});
}

bool Form::take(const char* name, const char* file_name, std::uint64_t offset,
                std::string_view piece) noexcept {
  try {
    // The parser may announce a value with no bytes, and then start it again.
    const bool announced = fields_.all.size() > from_query_ && name != nullptr &&
                           fields_.all.back().name == name && fields_.all.back().value.empty();
    if (offset == 0 && !announced) start_field(name, file_name);
    std::string& value = fields_.all.back().value;
    // Doubling would copy a large picture several times. Room that is never written takes no memory.
    constexpr std::size_t kLargeBytes = 1 << 20;
    if (value.size() > kLargeBytes) value.reserve(kMaxBodyBytes);
    value += piece;
    return true;
  } catch (...) {
    failure_ = std::current_exception();
    return false;
  }
}

void Form::read(std::string_view piece) {
  if (!parser_) {
    constexpr std::size_t kBufferBytes = 1 << 16;
    const auto take_from_body = [](void* self, MHD_ValueKind, const char* name, const char* file_name,
                                   const char*, const char*, const char* data, std::uint64_t offset,
                                   std::size_t size) {
      return static_cast<Form*>(self)->take(name, file_name, offset, {data, size}) ? MHD_YES : MHD_NO;
    };
    parser_.reset(MHD(create_post_processor)(connection_, kBufferBytes, take_from_body, this));
  }
  if (!parser_) {
    throw Rejection(
        415, "invalid_form",
        "the body must be multipart/form-data with a boundary, or application/x-www-form-urlencoded");
  }
  const MHD_Result result = MHD(post_process)(parser_.get(), piece.data(), piece.size());
  if (failure_) std::rethrow_exception(failure_);
  if (result != MHD_YES) throw bad_form("is malformed");
}

Fields Form::finish() {
  // Ending the parser is what delivers the last value of a URL-encoded form.
  const bool whole = !parser_ || MHD(destroy_post_processor)(parser_.release()) == MHD_YES;
  if (failure_) std::rethrow_exception(failure_);
  if (!whole) throw bad_form("ends before its closing boundary");
  return std::move(fields_);
}

}  // namespace thenar::server
