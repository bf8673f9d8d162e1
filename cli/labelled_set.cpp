#include "labelled_set.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

namespace thenar::cli {

Option LabelledSet::manifest_option() {
  return {"manifest", &manifest,
          "CSV file with a row per presentation of a hand, or a folder with a subfolder per hand", "PATH",
          true};
}

Option LabelledSet::pictures_option() {
  return {.name = "--pictures",
          .value = &kind,
          .help = "What the pictures show, in a folder with no manifest",
          .choices = {"palm", "vein", "palm-crop", "vein-crop"}};
}

PictureKind LabelledSet::pictures() const {
  return {kind.starts_with("palm") ? Trait::palm : Trait::vein,
          kind.ends_with("crop") ? Framing::crop : Framing::hand};
}

EvaluationProgress shown_on(ProgressBar& bar) {
  return [&bar](EvaluationStage stage, std::uint64_t done, std::uint64_t total) {
    constexpr std::array kLabels = {"reading", "importing", "comparing"};
    bar.show(kLabels.at(static_cast<std::size_t>(stage)), done, total);
  };
}

Json as_json(const std::vector<RefusedRow>& refused) {
  Json rows = Json::array();
  for (const auto& [line, file, refusal] : refused) {
    rows.push_back({{"line", line == 0 ? Json() : Json(line)},
                    {"file", file.string()},
                    {"reason", name_of(refusal.reason)}});
  }
  return rows;
}

std::string as_lines(const std::vector<Finding>& findings, std::string_view indent) {
  std::string text;
  for (const auto& [label, value] : findings)
    text += fmt::format("\n{:<25} {}", std::string(indent) + label, printable(value));
  return text;
}

std::string as_short_list(const std::string& label, const std::vector<std::string>& values) {
  constexpr std::size_t kMostListed = 10;
  std::vector<Finding> findings;
  for (std::size_t nth = 0; nth < std::min(values.size(), kMostListed + 1); ++nth)
    findings.push_back({label, nth < kMostListed ? values[nth] : "and more; --json lists them all"});
  return as_lines(findings);
}

std::string as_short_list(const std::vector<RefusedRow>& refused) {
  std::vector<std::string> values;
  values.reserve(refused.size());
  for (const auto& [line, file, refusal] : refused) {
    values.push_back(fmt::format("{}{}: {}", line == 0 ? "" : fmt::format("line {}, ", line), file.string(),
                                 name_of(refusal.reason)));
  }
  return as_short_list("refused", values);
}

}  // namespace thenar::cli
