#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "captures.hpp"

namespace thenar::cli {
namespace {

struct EncodeRequest {
  CaptureArguments captures;
  std::string destination;
};

Status run(const EncodeRequest& given, const Output& output) {
  const std::string& destination = given.destination;
  // The file may be the capture itself, or the only copy of someone's enrolment.
  if (std::error_code absent; std::filesystem::is_regular_file(destination, absent)) {
    throw Error(ErrorCode::unwritable_file,
                destination + ": the file exists; remove it or give another name");
  }
  const auto read = read_templates(given.captures.files());
  if (read.size() > 1)
    throw Error(ErrorCode::invalid_argument, "a template holds one capture; give one option");
  const auto& [file, made] = read.front();
  if (!made) return output.refusal(file, made.refusal());
  made->save(destination);
  return output.result(
      Status::success, {{"template", destination}, {"trait", name_of(made->trait())}},
      fmt::format("saved a {} template as {}", name_of(made->trait()), printable(destination)));
}

}  // namespace

Command encode_command() {
  const auto given = std::make_shared<EncodeRequest>();
  return {"encode", "Save a picture's template, which stands for it in later commands",
          given->captures.options(1, {{"--out", &given->destination, "The template to write", "FILE", true}}),
          [given](const Output& output) { return run(*given, output); }};
}

}  // namespace thenar::cli
