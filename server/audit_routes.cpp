#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "json/times.hpp"
#include "server/routes.hpp"
#include "table/delimited.hpp"

namespace thenar::server {
namespace {

Json event_as_json(const AuditEvent& event) {
  return {{"number", event.number},
          {"time", as_text(event.time)},
          {"actor", event.actor},
          {"action", event.action},
          {"id", event.id.empty() ? Json() : Json(event.id)},
          {"result", event.result},
          {"score", event.score ? Json(event.score->value) : Json()}};
}

std::string event_as_row(const AuditEvent& event) {
  return fmt::format("{},{},{},{},{},{},{}\r\n", event.number, as_text(event.time), csv_cell(event.actor),
                     csv_cell(event.action), csv_cell(event.id), csv_cell(event.result),
                     event.score ? fmt::to_string(event.score->value) : "");
}

}  // namespace

Response get_audit(const Call& call) {
  const auto limit = static_cast<std::size_t>(call.fields.integer("limit", 1, 10'000).value_or(100));
  const AuditQuery query = {
      .from = call.fields.time("from"),
      .to = call.fields.time("to"),
      .cursor = call.fields.integer("cursor", 0, std::numeric_limits<std::int64_t>::max()),
      .newest_first = call.fields.choice("order", {"oldest", "newest"}) == 1,
      .most = limit + 1};
  auto events = call.service.access.audit(call.caller, query);
  const bool more = events.size() > limit;
  if (more) events.pop_back();
  Json listed = Json::array();
  for (const AuditEvent& event : events) listed.push_back(event_as_json(event));
  const std::int64_t cursor = events.empty() ? query.cursor.value_or(0) : events.back().number;
  return json_response({{"events", listed}, {"cursor", cursor}, {"more", more}});
}

Response get_audit_csv(const Call& call) {
  AuditQuery query = {.from = call.fields.time("from"), .to = call.fields.time("to"), .most = 2000};
  auto next_rows = [&access = call.service.access, caller = call.caller, query]() mutable {
    std::string rows;
    for (const AuditEvent& event : access.audit(caller, query)) {
      rows += event_as_row(event);
      query.cursor = event.number;
    }
    return rows;
  };
  // The first rows are read now, while a failure can still have its status.
  std::string start = "number,time,actor,action,id,result,score\r\n" + next_rows();
  return {200,
          "text/csv; charset=utf-8",
          std::move(start),
          {{"Content-Disposition", "attachment; filename=\"audit.csv\""}},
          next_rows};
}

}  // namespace thenar::server
