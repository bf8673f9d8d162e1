#include "results.hpp"

#include <pybind11/gil_safe_call_once.h>

#include <cmath>

namespace thenar::python {
namespace {

// One attribute of a result, converted as it is named.
struct Field {
  template <typename Value>
  Field(const char* field_name, const Value& field_value);

  const char* name;
  py::object value;
};
using Fields = std::initializer_list<Field>;

py::dict fields_of(Fields fields, py::dict all = {}) {
  for (const Field& field : fields) all[field.name] = field.value;
  return all;
}

py::object record(const char* type, Fields fields, py::dict inherited = {}) {
  PYBIND11_CONSTINIT static py::gil_safe_call_once_and_store<py::object> types;
  types.call_once_and_store_result([] { return py::module_::import("thenar._results"); });
  return types.get_stored().attr(type)(**fields_of(fields, std::move(inherited)));
}

std::optional<std::size_t> line_or_none(std::size_t line) {
  return line == 0 ? std::nullopt : std::optional(line);
}

py::object part(Score score) { return py::float_(score.value); }
py::object part(const Corner& corner) { return py::make_tuple(corner.x, corner.y); }
py::object part(const TemperatureRange& heat) {
  return record("Temperature", {{"min", heat.min}, {"mean", heat.mean}, {"max", heat.max}});
}
py::object part(const Person::Hand& hand) {
  return record("Hand", {{"palm", hand.palms}, {"vein", hand.veins}});
}
py::object part(const Candidate& found) {
  return record("Candidate", {{"id", found.id}, {"score", found.score}, {"missing", found.missing}});
}
py::object part(const BulkEnrollment::LeftOut& row) {
  return record("RefusedEnrollment", {{"line", line_or_none(row.line)},
                                      {"file", row.file},
                                      {"reason", row.reason},
                                      {"advice", row.advice},
                                      {"id", row.id}});
}
py::object part(const RefusedRow& row) {
  return record("RefusedRow", {{"line", line_or_none(row.line)},
                               {"file", row.file},
                               {"reason", row.refusal.reason},
                               {"advice", row.refusal.advice}});
}
py::object part(const Rate& rate) {
  return record("Rate", {{"value", rate.value}, {"low", rate.low}, {"high", rate.high}});
}
py::object part(const ErrorRates::AtThreshold& at) {
  return record("AtThreshold", {{"fmr", at.fmr}, {"fnmr", at.fnmr}, {"frr", at.frr}});
}
py::object part(const SuspectedLabel& suspect) {
  return record("SuspectedLabel",
                {{"kind", suspect.kind == SuspectedLabel::Kind::same_hand ? "same_hand" : "wrong_hand"},
                 {"hand", suspect.hand},
                 {"other_hand", suspect.other_hand},
                 {"files", suspect.files},
                 {"score", suspect.score}});
}
py::object part(const ExperimentResult::Rates& rates) {
  return record("ExperimentRates", {{"frr", rates.frr}, {"far", rates.far}, {"eer", rates.eer}});
}
py::object part(const ExperimentResult::Published& rates) {
  return record("PublishedRates", {{"frr", rates.frr}, {"far", rates.far}});
}
py::object part(const ExperimentResult& result) {
  return record("Experiment", {{"method", result.method},
                               {"variant", result.variant},
                               {"genuine_trials", result.genuine_trials},
                               {"impostor_trials", result.impostor_trials},
                               {"rates", result.rates},
                               {"default_engine", result.default_engine},
                               {"published", result.published}});
}
py::object part(const GroupRates& group);
py::object part(const OtherRates& other);

template <typename Value>
py::object converted(const Value& value) {
  if constexpr (std::is_base_of_v<py::object, Value>) {
    return value;
  } else if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::filesystem::path>) {
    return py::cast(value);
  } else if constexpr (std::is_enum_v<Value>) {
    return to_python(name_of(value));
  } else if constexpr (requires { value.has_value(); }) {
    return value ? converted(*value) : py::none();
  } else if constexpr (requires { part(value); }) {
    return part(value);
  } else if constexpr (requires { to_python(value); }) {
    return to_python(value);
  } else {
    py::list list;
    for (const auto& each : value) list.append(converted(each));
    return list;
  }
}

template <typename Value>
Field::Field(const char* field_name, const Value& field_value)
    : name(field_name), value(converted(field_value)) {}

// Equal to the literal, such as 1e-3, since the power is exact and the quotient is rounded correctly.
py::float_ nominal(int exponent) { return 1 / std::pow(10, exponent); }

template <typename Levels, typename Level>
py::dict by_nominal_rate(const Levels& levels, std::optional<Rate> Level::* rate) {
  py::dict rates;
  for (const Level& level : levels) rates[nominal(level.exponent)] = converted(level.*rate);
  return rates;
}

template <typename Rates>
py::dict rates_of(const Rates& rates) {
  py::dict rank;
  for (std::size_t nth = 0; nth < kMaxRank; ++nth) rank[py::int_(nth + 1)] = converted(rates.rank[nth]);
  py::list findings;
  for (const auto& [label, value] : describe(rates))
    findings.append(py::make_tuple(to_python(label), to_python(value)));
  return fields_of(
      {{"rows", rates.rows},
       {"refused", rates.refused_rows},
       {"people", rates.people},
       {"genuine_pairs", rates.genuine_pairs},
       {"impostor_pairs", rates.impostor_pairs},
       {"failure_to_acquire", rates.failure_to_acquire},
       {"eer", rates.eer},
       {"fnmr_at_fmr", by_nominal_rate(rates.at_nominal_fmr, &ErrorRates::AtNominalFmr::fnmr)},
       {"measured_fmr", by_nominal_rate(rates.at_nominal_fmr, &ErrorRates::AtNominalFmr::measured_fmr)},
       {"rank", rank},
       {"fnir_at_fpir", by_nominal_rate(rates.at_fpir, &ErrorRates::AtFpir::fnir)},
       {"at_threshold", rates.at_threshold},
       {"findings", findings}});
}

py::object part(const GroupRates& group) {
  return record("GroupRates", {{"value", group.value}}, rates_of<ErrorRates>(group));
}

py::object part(const OtherRates& other) {
  py::dict differences;
  for (std::size_t nth = 0; nth < other.fnmr_difference.size(); ++nth)
    differences[nominal(other.at_nominal_fmr[nth].exponent)] = converted(other.fnmr_difference[nth]);
  return record("OtherRates",
                {{"name", other.name},
                 {"same_pairs", other.same_pairs},
                 {"eer_difference", other.eer_difference},
                 {"fnmr_difference", differences}},
                rates_of(other));
}

py::dict evaluation_of(const Evaluation& evaluation) {
  py::dict by_reason;
  for (const auto [reason, rows] : evaluation.refused_by_reason) by_reason[converted(reason)] = rows;
  return fields_of({{"threshold", evaluation.threshold},
                    {"first_session", evaluation.first_session},
                    {"refusals", evaluation.refused},
                    {"refused_by_reason", by_reason},
                    {"groups", evaluation.groups},
                    {"against", evaluation.others},
                    {"suspected_labels", evaluation.suspected_labels}},
                   rates_of<ErrorRates>(evaluation));
}

py::dict reading_of(const MethodReading& reading, py::dict others = {}) {
  return fields_of({{"default_engine_regions", reading.default_engine_regions},
                    {"hands_left_out", reading.hands_left_out}},
                   std::move(others));
}

py::dict inspection_of(const Inspection& inspection) {
  py::dict quality;
  for (const auto& [name, value] : inspection.quality) quality[to_python(name)] = value;
  return fields_of({{"usable", inspection.usable()},
                    {"refusal", inspection.refusal},
                    {"region", inspection.region},
                    {"outline", inspection.outline},
                    {"quality", quality},
                    {"temperature", inspection.temperature}});
}

}  // namespace

py::object to_python(std::string_view text) {
  return py::bytes(text).attr("decode")("utf-8", "surrogateescape");
}

py::object to_python(const Refusal& refusal) {
  return record("Refusal", {{"reason", refusal.reason}, {"advice", refusal.advice}});
}

py::object to_python(const Template& made) { return py::cast(made); }

py::object to_python(const Comparison& comparison) {
  py::dict scores;
  if (comparison.palm) scores["palm"] = comparison.palm->value;
  if (comparison.vein) scores["vein"] = comparison.vein->value;
  return record("Comparison", {{"match", comparison.match},
                               {"score", comparison.score},
                               {"scores", scores},
                               {"threshold", comparison.threshold}});
}

py::object to_python(const Inspection& inspection) {
  return record("Inspection", {}, inspection_of(inspection));
}

py::object to_python(const MethodInspection& inspection) {
  return record(
      "MethodInspection",
      {{"trait", inspection.trait}, {"region_source", inspection.source}, {"webs", inspection.webs}},
      inspection_of(inspection));
}

py::object to_python(const Person& person) {
  return record("Person", {{"id", person.id}, {"hands", person.hands}, {"waived", person.waived}});
}

py::object to_python(const Enrollment& enrollment) {
  return record("Enrollment", {{"person", enrollment.person}, {"added", enrollment.added}});
}

py::object to_python(const Identification& identification) {
  return record("Identification", {{"match", identification.match},
                                   {"candidates", identification.candidates},
                                   {"threshold", identification.threshold},
                                   {"people", identification.people},
                                   {"damaged", identification.damaged}});
}

py::object to_python(const BulkEnrollment& loaded) {
  return record("BulkEnrollment", {{"rows", loaded.rows},
                                   {"people", loaded.people},
                                   {"added", loaded.added},
                                   {"refused", loaded.refused}});
}

py::object to_python(const Duplicate& duplicate) {
  return record("Duplicate",
                {{"id", duplicate.id}, {"other_id", duplicate.other_id}, {"score", duplicate.score}});
}

py::object to_python(const GalleryCheck& found) {
  return record("GalleryCheck", {{"sound", found.is_sound()},
                                 {"people", found.people},
                                 {"damaged", found.damaged},
                                 {"faults", found.faults},
                                 {"outdated", found.outdated}});
}

py::object to_python(const Evaluation& evaluation) {
  return record("Evaluation", {}, evaluation_of(evaluation));
}

py::object to_python(const MethodEvaluation& evaluation) {
  return record("MethodEvaluation", {{"folds", evaluation.folds}},
                reading_of(evaluation, evaluation_of(evaluation)));
}

py::object to_python(const ExportedRegions& regions) {
  return record("Regions",
                {{"manifest", regions.manifest}, {"rows", regions.rows}, {"refusals", regions.refused}});
}

py::object to_python(const MeasuredRates& rates) {
  return record("MeasuredRates", {{"frr", rates.frr},
                                  {"far", rates.far},
                                  {"genuine_trials", rates.genuine_trials},
                                  {"impostor_trials", rates.impostor_trials}});
}

py::object to_python(const ModelVerdict& verdict) {
  py::dict sources;
  for (const auto [trait, source] : verdict.captures) sources[converted(trait)] = converted(source);
  return record("Verdict", {{"match", verdict.match},
                            {"raw_score", verdict.raw_score},
                            {"threshold", verdict.threshold},
                            {"region_source", sources}});
}

py::object to_python(const Training& training) {
  const py::object model = py::module_::import("thenar").attr("Model")(training.model);
  return record("Training", {{"model", model}, {"rows", training.rows}, {"refusals", training.refused}},
                reading_of(training));
}

py::object to_python(const Experiments& experiments) {
  return record("Experiments",
                {{"rows", experiments.rows},
                 {"refusals", experiments.refused},
                 {"results", experiments.results},
                 {"skipped", experiments.skipped},
                 {"files", experiments.files}},
                reading_of(experiments));
}

}  // namespace thenar::python
