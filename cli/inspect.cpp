#include "thenar/inspect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "captures.hpp"
#include "method_arguments.hpp"

namespace thenar::cli {
namespace {

struct InspectRequest {
  CaptureArguments captures;
  MethodArguments method;
  std::string folder;
};

std::string points_as_text(std::span<const Corner> points) {
  std::string text;
  for (const auto [x, y] : points) text += fmt::format(" ({:.0f}, {:.0f})", x, y);
  return text;
}

std::string inspection_as_text(const Inspection& inspection, std::string_view file) {
  std::string text = inspection.refusal
                         ? fmt::format("refused: {}: {}", printable(file), inspection.refusal->advice)
                         : fmt::format("usable: {}", printable(file));
  const auto label = [&](std::string_view name) { text += fmt::format("\n  {:<12}", name); };
  if (inspection.region) {
    label("region");
    text += points_as_text(*inspection.region);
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

// With both traits, the object describes the first that is refused, or else the palm, and holds each by name.
Status run_method(const std::vector<CaptureFile>& files, const MethodOptions& method,
                  const std::string& folder, const Output& output) {
  const auto inspections = inspect(read_captures(files), method, folder);
  Json by_trait;
  std::string text;
  for (const MethodInspection& inspection : inspections) {
    Json& object = by_trait[std::string(name_of(inspection.trait))] = as_json(inspection);
    object["region_source"] = inspection.source ? Json(name_of(*inspection.source)) : Json();
    object["webs"] = as_json(inspection.webs);
    text += '\n' + inspection_as_text(inspection,
                                      std::ranges::find(files, inspection.trait, &CaptureFile::trait)->file);
    if (!inspection.webs.empty()) text += fmt::format("\n  webs        {}", points_as_text(inspection.webs));
    if (inspection.source == RegionSource::default_engine)
      text += "\n  webs         none, so the region is the default engine's";
  }
  const auto refused = std::ranges::find(inspections, false, &Inspection::usable);
  const bool usable = refused == inspections.end();
  Json object = by_trait[std::string(name_of(usable ? inspections.front().trait : refused->trait))];
  if (inspections.size() > 1) object.update(by_trait);
  return output.result(usable ? Status::success : Status::refused, object, text.substr(1));
}

Status run(const InspectRequest& given, const Output& output) {
  const auto files = given.captures.files();
  if (const auto method = given.method.options_if_chosen())
    return run_method(files, *method, given.folder, output);
  if (files.size() > 1)
    throw Error(ErrorCode::invalid_argument, "inspect takes one capture; give one option");
  const Inspection inspection = inspect(files.front().read(), given.folder);
  return output.result(inspection.usable() ? Status::success : Status::refused, as_json(inspection),
                       inspection_as_text(inspection, files.front().file));
}

}  // namespace

Command inspect_command() {
  const auto given = std::make_shared<InspectRequest>();
  return {
      "inspect", "Tell whether a picture can be used, and if not, why",
      given->captures.options(1, given->method.options_after(
                                     {{"--out", &given->folder, "Write a picture of each stage here", "DIR"},
                                      given->method.method_option("Inspect as a paper's method does")},
                                     false)),
      [given](const Output& output) { return run(*given, output); }};
}

}  // namespace thenar::cli
