#include "output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>

namespace thenar::cli {
namespace {

// File names need not be UTF-8, but JSON must.
std::string serialised(const Json& object) {
  return object.dump(2, ' ', false, Json::error_handler_t::replace);
}

bool print_line(std::FILE* stream, std::string_view text) {
  return std::fputs(fmt::format("{}\n", text).c_str(), stream) >= 0 && std::fflush(stream) == 0;
}

}  // namespace

Status Output::result(Status status, const Json& object, std::string_view text) const {
  if (print_line(stdout, json ? serialised(object) : text)) return status;
  return Output().error(name_of(ErrorCode::unwritable_file), "cannot write to standard output");
}

Status Output::refusal(std::string_view file, const Refusal& refusal) const {
  return result(
      Status::refused,
      {{"refusal", {{"reason", name_of(refusal.reason)}, {"advice", refusal.advice}, {"file", file}}}},
      fmt::format("refused: {}: {}", printable(file), refusal.advice));
}

Status Output::error(std::string_view code, std::string_view message) const {
  if (json) print_line(stdout, serialised({{"error", {{"code", code}, {"message", message}}}}));
  print_line(stderr, "thenar: " + printable(message));
  return Status::error;
}

std::string printable(std::string_view text) {
  std::string shown(text);
  std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, '?');
  return shown;
}

}  // namespace thenar::cli
