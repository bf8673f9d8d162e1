#include "output.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "thenar/gallery.hpp"

namespace thenar::cli {
namespace {

bool print_line(std::FILE* stream, std::string_view text) {
  return std::fputs(fmt::format("{}\n", text).c_str(), stream) >= 0 && std::fflush(stream) == 0;
}

void hide_password(std::string& message, std::string_view argument) {
  const std::string shown = without_password(argument);
  if (shown == argument) return;
  for (std::size_t at = 0; (at = message.find(argument, at)) != std::string::npos; at += shown.size())
    message.replace(at, argument.size(), shown);
}

}  // namespace

Status Output::result(Status status, const Json& object, std::string_view text) const {
  if (print_line(stdout, json ? serialised(object, 2) : text)) return status;
  return Output().error(name_of(ErrorCode::unwritable_file), "cannot write to standard output");
}

Status Output::comparison(const Comparison& comparison) const {
  const std::string by_trait =
      comparison.palm && comparison.vein
          ? fmt::format(" (palm {:g}, vein {:g})", comparison.palm->value, comparison.vein->value)
          : "";
  return result(comparison.match ? Status::success : Status::no_match, as_json(comparison),
                fmt::format("{}: score {:g}{}, threshold {:g}", comparison.match ? "match" : "no match",
                            comparison.score.value, by_trait, comparison.threshold.value));
}

Status Output::refusal(std::string_view file, const Refusal& refusal) const {
  return result(Status::refused, as_json(refusal, file),
                printable(fmt::format("refused: {}: {}", file, refusal.advice)));
}

Status Output::error(std::string_view code, std::string_view cause) const {
  std::string message(cause);
  for (const std::string_view argument : arguments) {
    if (argument.starts_with('-')) hide_password(message, argument.substr(argument.find('=') + 1));
    hide_password(message, argument);
  }
  if (json) print_line(stdout, serialised(error_as_json(code, message), 2));
  print_line(stderr, "thenar: " + printable(message));
  return Status::error;
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string printable(std::string_view text) {
  std::string shown(text);
  std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' ' || letter == 0x7F; }, '?');
  return shown;
}

}  // namespace thenar::cli
