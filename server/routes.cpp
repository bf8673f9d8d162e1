#include "server/routes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace thenar::server {
namespace {

Response status_response(unsigned status, std::string_view word) {
  return {status, "application/json", fmt::format("{{\"status\":\"{}\"}}\n", word)};
}

Response get_health(const Call& /*call*/) { return status_response(200, "ok"); }

Response get_ready(const Call& call) {
  return call.service.follower.is_ready() ? status_response(200, "ready") : status_response(503, "not_ready");
}

Response get_metrics(const Call& call) {
  Service& service = call.service;
  const std::array<Metrics::Gauge, 3> gauges = {
      {{"thenar_ready", "1 if the index is loaded and the gallery can be reached.",
        service.follower.is_ready()},
       {"thenar_people", "People in this server's index.", service.follower.people()},
       {"thenar_connections", "Open connections.", service.watchdog.connections()}}};
  return {200, "text/plain; version=0.0.4; charset=utf-8", service.metrics.text(gauges)};
}

std::vector<Route> make_routes() {
  const std::vector<Role> anyone;
  const std::vector operators = {Role::operator_};
  const std::vector devices = {Role::operator_, Role::device};
  const std::vector auditors = {Role::operator_, Role::auditor};
  const std::vector holders = {Role::operator_, Role::device, Role::auditor};
  return {
      {anyone, "GET", "/health", get_health},
      {anyone, "GET", "/ready", get_ready},
      {auditors, "GET", "/metrics", get_metrics},
      {anyone, "POST", "/v1/session", post_session, {"code"}},
      {holders, "GET", "/v1/session", get_session},
      {holders, "DELETE", "/v1/session", delete_session},
      {devices, "POST", "/v1/inspect", post_inspect, {"mirrored"}, {"stages"}, true},
      {operators, "POST", "/v1/compare", post_compare, {"mirrored", "fmr"}, {}, true},
      {operators,
       "POST",
       "/v1/enroll",
       post_enroll,
       {"id", "mirrored", "other_hand", "replace", "allow_duplicate"},
       {},
       true},
      {devices, "POST", "/v1/verify", post_verify, {"id", "mirrored"}, {"fmr"}, true},
      {devices, "POST", "/v1/identify", post_identify, {"mirrored"}, {"top", "fmr"}, true},
      {operators, "GET", "/v1/sample", get_sample, {"hand", "capture", "trait"}},
      {operators, "GET", "/v1/people", get_people, {"search", "cursor", "limit"}},
      {operators, "DELETE", "/v1/people", delete_person, {"id"}},
      {operators, "POST", "/v1/waive", post_waive, {"id", "trait"}},
      {operators, "POST", "/v1/unlock", post_unlock, {"id"}},
      {auditors, "GET", "/v1/audit", get_audit, {"from", "to", "cursor", "limit", "order"}},
      {auditors, "GET", "/v1/audit.csv", get_audit_csv, {"from", "to"}},
      {operators, "GET", "/v1/tokens", get_tokens},
      {operators, "POST", "/v1/tokens", post_token, {"name", "role"}},
      {operators, "DELETE", "/v1/tokens", delete_token, {"name"}},
  };
}

const std::vector<Route>& routes() {
  static const std::vector<Route> all = make_routes();
  return all;
}

}  // namespace

void Route::check(const Fields& given, const Caller& caller) const {
  std::vector<std::string_view> known = fields;
  if (takes_captures) std::ranges::transform(kCaptureFields, std::back_inserter(known), &CaptureField::name);
  if (caller.token.role == Role::operator_) std::ranges::copy(operator_fields, std::back_inserter(known));
  for (const Field& field : given.all) {
    if (std::ranges::count(known, field.name) > 0) continue;
    if (std::ranges::count(operator_fields, field.name) > 0)
      throw Error(ErrorCode::forbidden, fmt::format("only an operator may give {}", field.name));
    throw Error(ErrorCode::invalid_argument,
                fmt::format("{} has no field \"{:.40}\"; it takes {}", path, field.name,
                            known.empty() ? "none" : fmt::to_string(fmt::join(known, ", "))));
  }
}

const Route* route_for(std::string_view method, std::string_view path) {
  for (const Route& route : routes())
    if (route.path == path && route.method == method) return &route;
  return nullptr;
}

std::string methods_for(std::string_view path) {
  std::vector<std::string_view> methods;
  for (const Route& route : routes())
    if (route.path == path) methods.push_back(route.method);
  return fmt::to_string(fmt::join(methods, ", "));
}

}  // namespace thenar::server
