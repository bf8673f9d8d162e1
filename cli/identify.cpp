#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "captures.hpp"
#include "gallery_arguments.hpp"

namespace thenar::cli {
namespace {

struct IdentifyRequest {
  CaptureArguments captures;
  GalleryArguments gallery;
  int top = 5;
  double fmr = kDefaultFmr;
};

Status print(const Identification& found, const Output& output) {
  if (found.damaged > 0) {
    fmt::print(stderr, "thenar: left out {}; run thenar gallery check\n",
               counted(found.damaged, "damaged record", "damaged records"));
  }
  std::string text =
      fmt::format("{} (threshold {:g} among {})", found.match ? "match: " + *found.match : "no match",
                  found.threshold.value, counted(found.people, "person", "people"));
  for (const auto& [id, score, missing] : found.candidates) {
    text += fmt::format("\n{:9.3f}  {}{}", score.value, id,
                        missing ? fmt::format(" (must present a {} capture)", name_of(*missing)) : "");
  }
  return output.result(found.match ? Status::success : Status::no_match, as_json(found), text);
}

Status run(const IdentifyRequest& given, const Output& output) {
  threshold_for(given.fmr);  // A bad rate is reported before any capture is read or refused.
  const auto files = given.captures.files();
  const Gallery gallery = given.gallery.open();
  return with_templates(files, output, [&](auto probe) {
    return print(gallery.identify(probe, {static_cast<std::size_t>(given.top), given.fmr}), output);
  });
}

}  // namespace

Command identify_command() {
  const auto given = std::make_shared<IdentifyRequest>();
  return {
      "identify", "Search the gallery for whoever a hand belongs to",
      given->captures.options(1, given->gallery.options_after(
                                     {{"--top", &given->top, "Candidates to list"}, fmr_option(given->fmr)})),
      [given](const Output& output) { return run(*given, output); }};
}

}  // namespace thenar::cli
