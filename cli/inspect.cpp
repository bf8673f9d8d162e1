#include "thenar/inspect.hpp"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "captures.hpp"

namespace thenar::cli {
namespace {

struct Arguments {
  CaptureArguments captures;
  std::string folder;
};

double hundredths(double value) { return std::round(100 * value) / 100; }

Json as_json(const Inspection& inspection) {
  Json object = {{"usable", inspection.usable()}, {"region", nullptr}, {"quality", Json::object()}};
  if (inspection.region) {
    for (const auto [x, y] : *inspection.region) object["region"].push_back({hundredths(x), hundredths(y)});
  }
  for (const auto& [name, value] : inspection.quality)
    object["quality"][std::string(name)] = hundredths(value);
  if (const auto& heat = inspection.temperature) {
    object["temperature"] = {
        {"min", hundredths(heat->min)}, {"mean", hundredths(heat->mean)}, {"max", hundredths(heat->max)}};
  }
  if (const auto& refusal = inspection.refusal) {
    object["refusal"] = {{"reason", name_of(refusal->reason)}, {"advice", refusal->advice}};
  }
  return object;
}

std::string as_text(const Inspection& inspection, std::string_view file) {
  std::string text = inspection.refusal
                         ? fmt::format("refused: {}: {}", printable(file), inspection.refusal->advice)
                         : fmt::format("usable: {}", printable(file));
  const auto label = [&](std::string_view name) { text += fmt::format("\n  {:<12}", name); };
  if (inspection.region) {
    label("region");
    for (const auto [x, y] : *inspection.region) text += fmt::format(" ({:.0f}, {:.0f})", x, y);
  }
  for (const auto& [name, value] : inspection.quality) {
    label(name);
    text += fmt::format(" {:.2f}", value);
  }
  if (const auto& heat = inspection.temperature) {
    label("temperature");
    text += fmt::format(" {:.2f} to {:.2f} °C, mean {:.2f}", heat->min, heat->max, heat->mean);
  }
  return text;
}

Status run(const Arguments& given, const Output& output) {
  const auto files = given.captures.files();
  if (files.size() > 1)
    throw Error(ErrorCode::invalid_argument, "inspect takes one capture; give one option");
  const Inspection inspection = inspect(files.front().read(), given.folder);
  return output.result(inspection.usable() ? Status::success : Status::refused, as_json(inspection),
                       as_text(inspection, files.front().file));
}

}  // namespace

Command inspect_command() {
  const auto given = std::make_shared<Arguments>();
  return {
      "inspect", "Tell whether a picture can be used, and if not, why",
      given->captures.options(1, {{"--out", &given->folder, "Write a picture of each stage here", "DIR"}}),
      [given](const Output& output) { return run(*given, output); }};
}

}  // namespace thenar::cli
