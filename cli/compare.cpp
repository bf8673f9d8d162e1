#include "thenar/compare.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "commands.hpp"

namespace thenar::cli {

Status run_compare(const CaptureOptions& captures, double fmr, const Output& output) {
  // Each option takes a reference and then a probe.
  std::array<std::vector<Template>, 2> sides;
  std::size_t nth = 0;
  for (const auto& [file, made] : read_captures(captures)) {
    if (!made) return output.refusal(file, made.refusal());
    sides[nth++ % 2].push_back(*made);
  }
  const Comparison comparison = compare(sides[0], sides[1], fmr);

  Json scores = Json::object();
  if (comparison.palm) scores["palm"] = comparison.palm->value;
  if (comparison.vein) scores["vein"] = comparison.vein->value;
  const std::string by_trait =
      scores.size() == 2
          ? fmt::format(" (palm {:g}, vein {:g})", comparison.palm->value, comparison.vein->value)
          : "";
  return output.result(
      comparison.match ? Status::success : Status::no_match,
      {{"match", comparison.match},
       {"score", comparison.score.value},
       {"scores", scores},
       {"threshold", comparison.threshold.value}},
      fmt::format("{}: score {:g}{}, threshold {:g}", comparison.match ? "match" : "no match",
                  comparison.score.value, by_trait, comparison.threshold.value));
}

}  // namespace thenar::cli
