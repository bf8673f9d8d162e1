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
  const auto files = given.captures.files();
  if (files.size() > 1)
    throw Error(ErrorCode::invalid_argument, "a template holds one capture; give one option");
  return with_templates(files, output, [&](std::span<const Template> made) {
    made.front().save(destination);
    const std::string_view trait = name_of(made.front().trait());
    return output.result(Status::success, {{"template", destination}, {"trait", trait}},
                         fmt::format("saved a {} template as {}", trait, printable(destination)));
  });
}

}  // namespace

Command encode_command() {
  const auto given = std::make_shared<EncodeRequest>();
  return {"encode", "Save a picture's template, which stands for it in later commands",
          given->captures.options(1, {{"--out", &given->destination, "The template to write", "FILE", true}}),
          [given](const Output& output) { return run(*given, output); }};
}

}  // namespace thenar::cli
