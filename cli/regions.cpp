#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "labelled_set.hpp"

namespace thenar::cli {
namespace {

struct RegionsRequest {
  LabelledSet set;
  std::string folder;
};

Status run(const RegionsRequest& given, const Output& output) {
  ProgressBar bar;
  const auto [manifest, rows, refused] =
      export_regions(given.set.manifest, given.folder, given.set.pictures(), shown_on(bar));
  return output.result(rows == 0 ? Status::refused : Status::success,
                       {{"manifest", manifest.string()},
                        {"rows", rows},
                        {"refused", refused.size()},
                        {"refusals", as_json(refused)}},
                       fmt::format("wrote the crops of {} rows and left out {} refused: {}{}", rows,
                                   refused.size(), printable(manifest.string()), as_short_list(refused)));
}

}  // namespace

Command regions_command() {
  const auto given = std::make_shared<RegionsRequest>();
  return {"regions",
          "Write the regions of labelled captures as crops, with their manifest",
          {given->set.manifest_option(),
           {"folder", &given->folder, "A new or empty folder", "DIR", true},
           given->set.pictures_option()},
          [given](const Output& output) { return run(*given, output); }};
}

}  // namespace thenar::cli
