#include "thenar/evaluate.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "command.hpp"
#include "progress_bar.hpp"

namespace thenar::cli {
namespace {

Json or_null(std::optional<double> rate) { return rate ? Json(*rate) : Json(); }

Json as_json(const Evaluation& evaluation) {
  Json fnmr_at_fmr;
  Json measured_fmr;
  for (const auto& at : evaluation.at_nominal_fmr) {
    const std::string key = fmt::format("1e-{}", at.exponent);
    fnmr_at_fmr[key] = or_null(at.fnmr);
    measured_fmr[key] = or_null(at.measured_fmr);
  }
  Json refusals = Json::array();
  for (const RefusedRow& row : evaluation.refused) {
    refusals.push_back(
        {{"line", row.line}, {"file", row.file.string()}, {"reason", name_of(row.refusal.reason)}});
  }
  const auto& at = evaluation.at_threshold;
  return {{"rows", evaluation.rows},
          {"refused", evaluation.refused.size()},
          {"first_session", evaluation.first_session ? Json(*evaluation.first_session) : Json()},
          {"genuine_pairs", evaluation.genuine_pairs},
          {"impostor_pairs", evaluation.impostor_pairs},
          {"eer", or_null(evaluation.eer)},
          {"fnmr_at_fmr", fnmr_at_fmr},
          {"measured_fmr", measured_fmr},
          {"rank1", or_null(evaluation.rank1)},
          {"threshold", evaluation.threshold.value},
          {"at_threshold", {{"fmr", or_null(at.fmr)}, {"fnmr", or_null(at.fnmr)}, {"frr", or_null(at.frr)}}},
          {"refusals", refusals}};
}

std::string percent(std::optional<double> rate) {
  return rate ? fmt::format("{:.4g}%", 100 * *rate) : "too few pairs";
}

std::string as_text(const Evaluation& evaluation) {
  std::string text;
  const auto line = [&](std::string_view label, std::string_view value) {
    text += fmt::format("{:<18}{}\n", label, value);
  };
  line("rows", fmt::format("{}, of which {} refused", evaluation.rows, evaluation.refused.size()));
  if (evaluation.first_session) line("references", "session " + printable(*evaluation.first_session));
  line("pairs", fmt::format("{} genuine, {} impostor", evaluation.genuine_pairs, evaluation.impostor_pairs));
  line("equal error rate", percent(evaluation.eer));
  line("rank 1", percent(evaluation.rank1));
  for (const auto& at : evaluation.at_nominal_fmr) {
    if (!at.measured_fmr) continue;
    line(fmt::format("at FMR 1e-{}", at.exponent),
         fmt::format("FNMR {}; share of impostor pairs scoring {} or more: {:.2g}", percent(at.fnmr),
                     at.exponent, *at.measured_fmr));
  }
  const auto& at = evaluation.at_threshold;
  line(fmt::format("at threshold {:.3g}", evaluation.threshold.value),
       fmt::format("FMR {}, FNMR {}, FRR with refusals {}", percent(at.fmr), percent(at.fnmr),
                   percent(at.frr)));

  constexpr std::size_t kMostListed = 10;
  for (const RefusedRow& row :
       std::span(evaluation.refused).first(std::min(kMostListed, evaluation.refused.size()))) {
    line("refused",
         fmt::format("line {}, {}: {}", row.line, printable(row.file.string()), name_of(row.refusal.reason)));
  }
  if (evaluation.refused.size() > kMostListed) line("refused", "and more; --json lists them all");
  text.pop_back();
  return text;
}

struct Arguments {
  std::string manifest;
  std::string protocol = "all-pairs";
  std::string scores_file;
  double fmr = kDefaultFmr;
};

Status run(const Arguments& given, const Output& output) {
  EvaluationOptions options{given.protocol == "cross-session" ? Protocol::cross_session : Protocol::all_pairs,
                            given.fmr, given.scores_file};
  ProgressBar bar;
  options.progress = [&](EvaluationStage stage, std::uint64_t done, std::uint64_t total) {
    bar.show(stage == EvaluationStage::reading ? "reading" : "comparing", done, total);
  };
  const Evaluation evaluation = evaluate(given.manifest, options);
  return output.result(Status::success, as_json(evaluation), as_text(evaluation));
}

}  // namespace

Command evaluate_command() {
  const auto given = std::make_shared<Arguments>();
  return {"evaluate",
          "Measure error rates on labelled captures",
          {{"manifest", &given->manifest, "CSV file with one row per presentation of a hand", "FILE", true},
           {.name = "--protocol",
            .value = &given->protocol,
            .help = "Which rows to compare",
            .choices = {"all-pairs", "cross-session"}},
           {"--scores", &given->scores_file, "Write every pair's score as CSV", "FILE"},
           fmr_option(given->fmr)},
          [given](const Output& output) { return run(*given, output); }};
}

}  // namespace thenar::cli
