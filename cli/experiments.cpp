#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "labelled_set.hpp"
#include "method_arguments.hpp"

namespace thenar::cli {
namespace {

struct ExperimentsRequest {
  LabelledSet set;
  MethodArguments method;
  std::string folder;
};

Json result_as_json(const ExperimentResult& result) {
  const auto rates = [](const ExperimentResult::Rates& of) {
    return Json{{"frr", of.frr}, {"far", of.far}, {"eer", of.eer}};
  };
  Json object = {{"method", name_of(result.method)},
                 {"variant", result.variant},
                 {"genuine_trials", result.genuine_trials},
                 {"impostor_trials", result.impostor_trials}};
  object.update(rates(result.rates));
  object["default_engine"] = rates(result.default_engine);
  object["published"] =
      result.published ? Json{{"frr", result.published->frr}, {"far", result.published->far}} : Json();
  return object;
}

std::string as_table(const std::vector<ExperimentResult>& results) {
  const auto rates = [](const ExperimentResult::Rates& of) {
    return fmt::format("{:6.2f} {:6.2f} {:6.2f}", 100 * of.frr, 100 * of.far, 100 * of.eer);
  };
  std::string text = fmt::format("{:<28}{:^20}   {:^20}   {:^13}\n{:<28}{:>20}   {:>20}   {:>13}", "",
                                 "measured", "default engine", "published", "in percent", "FRR    FAR    EER",
                                 "FRR    FAR    EER", "FRR    FAR");
  for (const ExperimentResult& result : results) {
    text += fmt::format("\n{:<14}{:<14}{}   {}", name_of(result.method), result.variant, rates(result.rates),
                        rates(result.default_engine));
    if (result.published)
      text += fmt::format("   {:6.2f} {:6.2f}", 100 * result.published->frr, 100 * result.published->far);
  }
  return text;
}

Status run(const ExperimentsRequest& given, const Output& output) {
  ProgressBar bar;
  const Experiments experiments = run_experiments(given.set.manifest, given.folder, given.method.options(),
                                                  given.set.pictures(), shown_on(bar));
  Json object = {{"rows", experiments.rows}, {"refused", experiments.refused.size()},
                 {"results", Json::array()}, {"skipped", experiments.skipped},
                 {"files", Json::array()},   {"refusals", as_json(experiments.refused)}};
  object.update(as_json(experiments));
  for (const ExperimentResult& result : experiments.results)
    object["results"].push_back(result_as_json(result));
  for (const auto& file : experiments.files) object["files"].push_back(file.string());
  return output.result(Status::success, object,
                       as_table(experiments.results) + "\n" +
                           as_lines({{"rows", fmt::format("{}, of which {} refused", experiments.rows,
                                                          experiments.refused.size())},
                                     {"splits, tables and plots", given.folder}}) +
                           as_text(experiments) + as_short_list("skipped", experiments.skipped) +
                           as_short_list(experiments.refused));
}

}  // namespace

Command experiments_command() {
  const auto given = std::make_shared<ExperimentsRequest>();
  return {"experiments", "Run both papers' experiments on labelled captures",
          given->method.options_after(
              {given->set.manifest_option(),
               {"--out", &given->folder, "Write the splits, tables and plots here", "DIR", true},
               given->set.pictures_option()}),
          [given](const Output& output) { return run(*given, output); }};
}

}  // namespace thenar::cli
