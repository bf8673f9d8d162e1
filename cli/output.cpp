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

Status Output::comparison(const Comparison& comparison) const {
  Json scores = Json::object();
  if (comparison.palm) scores["palm"] = comparison.palm->value;
  if (comparison.vein) scores["vein"] = comparison.vein->value;
  const std::string by_trait =
      scores.size() == 2
          ? fmt::format(" (palm {:g}, vein {:g})", comparison.palm->value, comparison.vein->value)
          : "";
  return result(comparison.match ? Status::success : Status::no_match,
                {{"match", comparison.match},
                 {"score", comparison.score.value},
                 {"scores", scores},
                 {"threshold", comparison.threshold.value}},
                fmt::format("{}: score {:g}{}, threshold {:g}", comparison.match ? "match" : "no match",
                            comparison.score.value, by_trait, comparison.threshold.value));
}

Status Output::refusal(std::string_view file, const Refusal& refusal) const {
  return result(
      Status::refused,
      {{"refusal", {{"reason", name_of(refusal.reason)}, {"advice", refusal.advice}, {"file", file}}}},
      printable(fmt::format("refused: {}: {}", file, refusal.advice)));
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
