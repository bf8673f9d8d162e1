#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "commands.hpp"

namespace thenar::cli {

Status run_encode(const CaptureOptions& captures, const std::string& destination, const Output& output) {
  // The file may be the capture itself, or the only copy of someone's enrolment.
  if (std::error_code absent; std::filesystem::is_regular_file(destination, absent)) {
    throw Error(ErrorCode::unwritable_file,
                destination + ": the file exists; remove it or give another name");
  }
  const auto read = read_captures(captures);
  if (read.size() > 1)
    throw Error(ErrorCode::invalid_argument, "a template holds one capture; give one option");
  const auto& [file, made] = read.front();
  if (!made) return output.refusal(file, made.refusal());
  made->save(destination);
  return output.result(
      Status::success, {{"template", destination}, {"trait", name_of(made->trait())}},
      fmt::format("saved a {} template as {}", name_of(made->trait()), printable(destination)));
}

}  // namespace thenar::cli
