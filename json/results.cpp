#include "json/results.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "json/times.hpp"

namespace thenar {
namespace {

double hundredths(double value) { return std::round(100 * value) / 100; }

Json name_or_null(std::optional<Trait> trait) { return trait ? Json(name_of(*trait)) : Json(); }

}  // namespace

std::string serialised(const Json& object, int indent) {
  return object.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json error_as_json(std::string_view code, std::string_view message) {
  return {{"error", {{"code", code}, {"message", message}}}};
}

Json as_json(const Refusal& refusal, std::string_view file) {
  return {{"refusal", {{"reason", name_of(refusal.reason)}, {"advice", refusal.advice}, {"file", file}}}};
}

Json as_json(const Comparison& comparison) {
  Json scores = Json::object();
  if (comparison.palm) scores["palm"] = comparison.palm->value;
  if (comparison.vein) scores["vein"] = comparison.vein->value;
  return {{"match", comparison.match},
          {"score", comparison.score.value},
          {"scores", scores},
          {"threshold", comparison.threshold.value}};
}

Json as_json(std::span<const Corner> points) {
  Json list = Json::array();
  for (const auto [x, y] : points) list.push_back({hundredths(x), hundredths(y)});
  return list;
}

Json as_json(const Inspection& inspection) {
  Json object = {{"usable", inspection.usable()}, {"region", nullptr}, {"quality", Json::object()}};
  if (inspection.region) object["region"] = as_json(*inspection.region);
  for (const auto& [name, value] : inspection.quality)
    object["quality"][std::string(name)] = hundredths(value);
  if (const auto& heat = inspection.temperature) {
    object["temperature"] = {
        {"min", hundredths(heat->min)}, {"mean", hundredths(heat->mean)}, {"max", hundredths(heat->max)}};
  }
  if (const auto& refusal = inspection.refusal)
    object["refusal"] = {{"reason", name_of(refusal->reason)}, {"advice", refusal->advice}};
  return object;
}

Json as_json(const Person& person) {
  Json hands = Json::array();
  for (const auto [palms, veins] : person.hands) hands.push_back({{"palm", palms}, {"vein", veins}});
  return {{"id", person.id},
          {"hands", hands},
          {"waived", name_or_null(person.waived)},
          {"damaged", person.hands.empty()}};
}

Json as_json(const Enrollment& enrollment) {
  Json object = as_json(enrollment.person);
  object["added"] = enrollment.added;
  return object;
}

Json as_json(const Identification& found) {
  Json candidates = Json::array();
  for (const auto& [id, score, missing] : found.candidates)
    candidates.push_back({{"id", id}, {"score", score.value}, {"missing", name_or_null(missing)}});
  return {{"match", found.match ? Json(*found.match) : Json()},
          {"candidates", candidates},
          {"threshold", found.threshold.value},
          {"people", found.people},
          {"damaged", found.damaged}};
}

Json as_json(const Token& token) {
  return {{"name", token.name},
          {"role", name_of(token.role)},
          {"created", as_text(token.created)},
          {"expires", token.expires ? Json(as_text(*token.expires)) : Json()}};
}

Json as_json(const IssuedToken& issued) {
  Json object = as_json(issued.token);
  object["token"] = issued.secret;
  return object;
}

Json as_json(std::span<const Token> tokens) {
  Json list = Json::array();
  for (const Token& token : tokens) list.push_back(as_json(token));
  return {{"tokens", list}};
}

}  // namespace thenar
