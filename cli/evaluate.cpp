#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "labelled_set.hpp"
#include "method_arguments.hpp"

namespace thenar::cli {
namespace {

// Rates by key, with their intervals under the same keys in "intervals".
class RatesObject {
 public:
  explicit RatesObject(const ErrorRates& rates)
      : object_{{"rows", rates.rows},
                {"refused", rates.refused_rows},
                {"people", rates.people},
                {"genuine_pairs", rates.genuine_pairs},
                {"impostor_pairs", rates.impostor_pairs}} {
    add("/failure_to_acquire", rates.failure_to_acquire);
    add("/eer", rates.eer);
    for (const auto& at : rates.at_nominal_fmr) {
      add(fmt::format("/fnmr_at_fmr/1e-{}", at.exponent), at.fnmr);
      add(fmt::format("/measured_fmr/1e-{}", at.exponent), at.measured_fmr);
    }
    add("/at_threshold/fmr", rates.at_threshold.fmr);
    add("/at_threshold/fnmr", rates.at_threshold.fnmr);
    add("/at_threshold/frr", rates.at_threshold.frr);
    for (const int rank : {1, 5, 10, 20}) add(fmt::format("/rank{}", rank), rates.rank[rank - 1]);
    for (const auto& at : rates.at_fpir) add(fmt::format("/fnir_at_fpir/1e-{}", at.exponent), at.fnir);
  }

  void add(const std::string& path, const std::optional<Rate>& rate) {
    const Json::json_pointer place(path);
    object_[place] = rate ? Json(rate->value) : Json();
    intervals_[place] = rate ? Json::array({rate->low, rate->high}) : Json();
  }

  Json after(Json first) const {
    first.update(object_);
    first["intervals"] = intervals_;
    return first;
  }

 private:
  Json object_;
  Json intervals_;
};

Json figures_as_json(const OtherRates& other) {
  RatesObject rates(other);
  rates.add("/difference/eer", other.eer_difference);
  for (std::size_t nth = 0; nth < other.fnmr_difference.size(); ++nth)
    rates.add(fmt::format("/difference/fnmr_at_fmr/1e-{}", other.at_nominal_fmr[nth].exponent),
              other.fnmr_difference[nth]);
  return rates.after({{"name", other.name}, {"same_pairs", other.same_pairs}});
}

Json figures_as_json(const Evaluation& evaluation) {
  Json object = RatesObject(evaluation).after(Json::object());
  object["threshold"] = evaluation.threshold ? Json(*evaluation.threshold) : Json();
  object["first_session"] = evaluation.first_session ? Json(*evaluation.first_session) : Json();
  object["refused_by_reason"] = Json::object();
  for (const auto [reason, rows] : evaluation.refused_by_reason)
    object["refused_by_reason"][std::string(name_of(reason))] = rows;
  object["refusals"] = as_json(evaluation.refused);
  for (const char* list : {"groups", "against", "suspected_labels"}) object[list] = Json::array();
  for (const GroupRates& group : evaluation.groups)
    object["groups"].push_back(RatesObject(group).after({{"value", group.value}}));
  for (const OtherRates& other : evaluation.others) object["against"].push_back(figures_as_json(other));
  for (const auto& [kind, hand, other_hand, files, score] : evaluation.suspected_labels) {
    object["suspected_labels"].push_back(
        {{"kind", kind == SuspectedLabel::Kind::same_hand ? "same_hand" : "wrong_hand"},
         {"hand", hand},
         {"other_hand", other_hand},
         {"files", files},
         {"score", score}});
  }
  return object;
}

std::string figures_as_text(const Evaluation& evaluation, const std::string& by) {
  std::vector<Finding> findings;
  if (evaluation.first_session) findings.push_back({"references", "session " + *evaluation.first_session});
  if (evaluation.threshold) findings.push_back({"threshold", fmt::format("{:.4g}", *evaluation.threshold)});
  std::ranges::move(describe(evaluation), std::back_inserter(findings));
  for (const auto [reason, rows] : evaluation.refused_by_reason)
    findings.push_back({fmt::format("refused as {}", name_of(reason)), std::to_string(rows)});
  std::vector<std::string> suspects;
  suspects.reserve(evaluation.suspected_labels.size());
  for (const SuspectedLabel& suspect : evaluation.suspected_labels) suspects.push_back(describe(suspect));

  std::string text =
      as_lines(findings) + as_short_list(evaluation.refused) + as_short_list("suspected label", suspects);
  for (const GroupRates& group : evaluation.groups)
    text +=
        fmt::format("\n\n{}: {}{}", printable(by), printable(group.value), as_lines(describe(group), "  "));
  for (const OtherRates& other : evaluation.others)
    text += fmt::format("\n\nagainst {}{}", printable(other.name), as_lines(describe(other), "  "));
  return text.substr(1);
}

struct EvaluateRequest {
  LabelledSet set;
  EvaluationOptions options;
  MethodArguments method;
  std::string protocol;
  std::string scores_file;
  std::string report_file;
  std::string plots_folder;
  std::vector<std::string> against;
};

Status run_method(const std::string& manifest, const MethodOptions& method, const EvaluationOptions& options,
                  const Output& output) {
  const MethodEvaluation evaluation = evaluate(manifest, method, options);
  const MethodReading& reading = evaluation;
  Json object = figures_as_json(evaluation);
  object.update(
      {{"method", name_of(method.method)}, {"folds", evaluation.folds ? Json(*evaluation.folds) : Json()}});
  object.update(as_json(reading));
  const std::string heading = std::string(name_of(method.method)) +
                              (evaluation.folds ? fmt::format(", {} folds", *evaluation.folds) : "");
  return output.result(
      Status::success, object,
      (as_lines({{"method", heading}}) + as_text(reading) + "\n" + figures_as_text(evaluation, options.by))
          .substr(1));
}

Status run(const EvaluateRequest& given, const Output& output) {
  ProgressBar bar;
  EvaluationOptions options = given.options;
  const auto method = given.method.options_if_chosen();
  const bool by_paper = given.protocol == "paper" || (given.protocol.empty() && method);
  options.protocol = by_paper                            ? Protocol::paper
                     : given.protocol == "cross-session" ? Protocol::cross_session
                                                         : Protocol::all_pairs;
  options.scores_file = given.scores_file;
  options.report_file = given.report_file;
  options.plots_folder = given.plots_folder;
  options.against.assign(given.against.begin(), given.against.end());
  options.pictures = given.set.pictures();
  options.progress = shown_on(bar);
  if (method) return run_method(given.set.manifest, *method, options, output);
  const Evaluation evaluation = evaluate(given.set.manifest, options);
  return output.result(Status::success, figures_as_json(evaluation), figures_as_text(evaluation, options.by));
}

}  // namespace

Command evaluate_command() {
  const auto given = std::make_shared<EvaluateRequest>();
  return {
      "evaluate", "Measure error rates on labelled captures",
      given->method.options_after(
          {given->set.manifest_option(),
           {.name = "--protocol",
            .value = &given->protocol,
            .help = "Which rows to compare (default: all-pairs, or paper with --method)",
            .choices = {"all-pairs", "cross-session", "paper"}},
           given->method.method_option("A paper's method, in place of the default engine"),
           {"--enroll", &given->options.enroll, "Enrol each hand from this many samples", "N"},
           {"--by", &given->options.by, "Break the results down by a column of the manifest", "COLUMN"},
           {"--against", &given->against, "Other methods' score files, to compare with", "FILE"},
           {"--scores", &given->scores_file, "Write every pair's score as CSV", "FILE"},
           {"--report", &given->report_file, "Write one HTML page with plots and the worst pairs", "FILE"},
           {"--plots", &given->plots_folder, "Write the report's plots as SVG files", "DIR"},
           given->set.pictures_option(),
           fmr_option(given->options.fmr)}),
      [given](const Output& output) { return run(*given, output); }};
}

}  // namespace thenar::cli
