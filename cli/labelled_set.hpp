#pragma once

#include "command.hpp"
#include "progress_bar.hpp"
#include "thenar/evaluate.hpp"

namespace thenar::cli {

/// The manifest or folder that a command reads.
struct LabelledSet {
  Option manifest_option();
  Option pictures_option();
  PictureKind pictures() const;

  std::string manifest;
  std::string kind = "palm";
};

EvaluationProgress shown_on(ProgressBar& bar);

Json as_json(const std::vector<RefusedRow>& refused);

/// Lines with their values lined up. Each starts with a line break.
std::string as_lines(const std::vector<Finding>& findings, std::string_view indent = "");

/// The first few, each under `label`.
std::string as_short_list(const std::string& label, const std::vector<std::string>& values);
std::string as_short_list(const std::vector<RefusedRow>& refused);

}  // namespace thenar::cli
