#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "captures.hpp"
#include "gallery_arguments.hpp"
#include "labelled_set.hpp"
#include "thenar/gallery_upkeep.hpp"

namespace thenar::cli {
namespace {

struct EnrollRequest {
  std::string id;
  CaptureArguments captures;
  LabelledSet set;
  GalleryArguments gallery;
  bool other_hand = false;
  bool replace = false;
  bool allow_duplicate = false;
};

Status enroll_one(const EnrollRequest& given, const Output& output) {
  if (given.id.empty())
    throw Error(ErrorCode::invalid_argument, "give an id before the pictures, or --manifest");
  check_id(given.id);
  const EnrollOptions options = {enroll_as(given.other_hand, given.replace), given.allow_duplicate};
  const auto files = given.captures.files();
  return with_templates(files, output, [&](auto samples) {
    const auto enrolled = given.gallery.open_or_create().enroll(given.id, samples, options);
    if (!enrolled) return output.refusal(files.front().file, enrolled.refusal());
    return output.result(Status::success, as_json(*enrolled),
                         fmt::format("{} {}: {}", enrolled->added > 0 ? "enrolled" : "nothing new for",
                                     given.id, as_text(enrolled->person)));
  });
}

Status enroll_many(const EnrollRequest& given, const Output& output) {
  if (!given.id.empty() || given.captures.any_given() || given.other_hand || given.replace) {
    throw Error(ErrorCode::invalid_argument,
                "--manifest takes no id, pictures, --mirrored, --other-hand or --replace");
  }
  const Roster roster(given.set.manifest, given.set.pictures());
  Gallery gallery = given.gallery.open_or_create();
  ProgressBar bar;
  const BulkEnrollment loaded = roster.enroll_in(
      gallery, given.allow_duplicate, [&](auto done, auto total) { bar.show("enrolling", done, total); });

  Json refused = Json::array();
  std::string text =
      fmt::format("enrolled {} from {} of {}, with {}", counted(loaded.people, "person", "people"),
                  loaded.rows - loaded.refused.size(), counted(loaded.rows, "row", "rows"),
                  counted(loaded.added, "new sample", "new samples"));
  for (const auto& [line, id, file, reason, advice] : loaded.refused) {
    refused.push_back({{"line", line == 0 ? Json() : Json(line)},
                       {"id", id},
                       {"file", file.string()},
                       {"reason", reason},
                       {"advice", advice}});
    text += '\n' + printable(fmt::format("refused: {}{}: {}", line == 0 ? "" : fmt::format("line {}, ", line),
                                         file.string(), advice));
  }
  return output.result(
      refused.empty() ? Status::success : Status::refused,
      {{"rows", loaded.rows}, {"people", loaded.people}, {"added", loaded.added}, {"refused", refused}},
      text);
}

}  // namespace

Command enroll_command() {
  const auto given = std::make_shared<EnrollRequest>();
  return {
      "enroll", "Store samples of a hand in the gallery, which is made if need be",
      given->captures.options(
          0, given->gallery.options_after(
                 {{"id", &given->id, "Who it is: any text up to 200 bytes", "ID"},
                  {"--other-hand", &given->other_hand, "This is the second hand of someone enrolled"},
                  {"--replace", &given->replace, "Remove all that is held under the id"},
                  {"--allow-duplicate", &given->allow_duplicate, "Enrol a hand even if it has another id"},
                  {"--manifest", &given->set.manifest,
                   "Enrol every hand of a CSV file, or of a folder with a subfolder per hand", "PATH"},
                  given->set.pictures_option()})),
      [given](const Output& output) {
        return given->set.manifest.empty() ? enroll_one(*given, output) : enroll_many(*given, output);
      }};
}

}  // namespace thenar::cli
