#include <gmock/gmock.h>

#include <set>

#include "server/served_gallery.hpp"
#include "thenar/synth.hpp"

namespace thenar::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

json resolved(const json& document, const json& node) {
  if (!node.contains("$ref")) return node;
  return document.at(json::json_pointer(node["$ref"].get<std::string>().substr(1)));
}

bool is_one_of(const json& value, const json& choices) {
  return choices == value ||
         (choices.is_array() && std::find(choices.begin(), choices.end(), value) != choices.end());
}

// The part of JSON Schema that openapi.json uses for responses.
void expect_fits(const json& document, const json& node, const json& value) {
  const json schema = resolved(document, node);
  EXPECT_TRUE(is_one_of(value.type_name(), schema.at("type")) ||
              (value.is_number_integer() && is_one_of("integer", schema.at("type"))))
      << value << " is not " << schema.at("type");
  EXPECT_TRUE(!schema.contains("enum") || is_one_of(value, schema["enum"])) << value;
  if (value.is_array())
    for (const json& item : value) expect_fits(document, schema.at("items"), item);
  if (!value.is_object()) return;
  for (const json& name : schema.value("required", json::array())) EXPECT_TRUE(value.contains(name)) << name;
  const json properties = schema.value("properties", json::object());
  for (const auto& [name, member] : value.items()) {
    const json described = properties.value(name, schema.at("additionalProperties"));
    ASSERT_TRUE(described.is_object()) << name << " is not described";
    expect_fits(document, described, member);
  }
}

/// Holds every reply that it gets against the OpenAPI file that the server gives out.
class Api : public ServedGallery {
 protected:
  void SetUp() override {
    ServedGallery::SetUp();
    document = ask("GET", "/openapi.json", "").json();
  }

  const json& operation(std::string method, const std::string& path) const {
    for (char& letter : method) letter = static_cast<char>(std::tolower(letter));
    return document.at("paths").at(path).at(method);
  }

  json call(int status, const std::string& method, const std::string& path, const std::string& token,
            const std::vector<FormField>& fields = {}) const {
    const HttpReply reply = ask(method, path, token, fields);
    SCOPED_TRACE(method + ' ' + path + ": " + reply.body.substr(0, 200));
    EXPECT_EQ(reply.status, status);
    const std::string type = reply.header("Content-Type").substr(0, reply.header("Content-Type").find(';'));
    const json content =
        resolved(document, operation(method, path).at("responses").at(std::to_string(reply.status)))
            .at("content");
    EXPECT_TRUE(content.contains(type)) << type;
    if (type != "application/json") return type.starts_with("text/") ? json(reply.body) : json();
    expect_fits(document, content.at(type).at("schema"), reply.json());
    return reply.json();
  }

  json as_operator(int status, const std::string& method, const std::string& path,
                   const std::vector<FormField>& fields = {}) const {
    return call(status, method, path, operator_token, fields);
  }

  json document;
};

FormField blank_crop() {
  return {"palm_crop", "P5 128 128 255\n" + std::string(128UL * 128, 'x'), "blank.pgm"};
}

TEST_F(Api, EveryRouteAdmitsItsRolesAndNobodyElse) {
  struct Row {
    std::string method;
    std::string path;
    std::set<std::string> roles;  // None if it needs no token.
    std::vector<FormField> fields;
  };
  const std::set<std::string> everyone = {"operator", "device", "auditor"};
  const FormField hand = crop_field({0, 1});
  const std::vector<Row> table = {
      {"GET", "/health"},
      {"GET", "/ready"},
      {"POST", "/v1/session"},
      {"GET", "/v1/session", everyone},
      {"DELETE", "/v1/session", everyone},
      {"GET", "/metrics", {"operator", "auditor"}},
      {"GET", "/v1/audit", {"operator", "auditor"}},
      {"GET", "/v1/audit.csv", {"operator", "auditor"}},
      {"POST", "/v1/inspect", {"operator", "device"}, {hand}},
      {"POST", "/v1/verify", {"operator", "device"}, {{"id", "0"}, hand}},
      {"POST", "/v1/identify", {"operator", "device"}, {hand}},
      {"POST", "/v1/compare", {"operator"}, {hand, hand}},
      {"POST", "/v1/enroll", {"operator"}, {{"id", "1"}, crop_field({1})}},
      {"POST", "/v1/waive", {"operator"}, {{"id", "1"}, {"trait", "none"}}},
      {"POST", "/v1/unlock", {"operator"}, {{"id", "1"}}},
      {"GET", "/v1/people", {"operator"}},
      {"DELETE", "/v1/people", {"operator"}, {{"id", "1"}}},
      {"POST", "/v1/tokens", {"operator"}, {{"name", "new"}, {"role", "operator"}}},
      {"GET", "/v1/tokens", {"operator"}},
      {"DELETE", "/v1/tokens", {"operator"}, {{"name", "new"}}},
      {"GET", "/v1/sample", {"operator"}, {{"trait", "vein"}}}};
  std::size_t described = 0;
  for (const json& path : document["paths"]) described += path.size();
  EXPECT_EQ(described, table.size());

  const std::string revoked = access.create_token({}, "former", Role::operator_).secret;
  call(200, "GET", "/v1/session", revoked);
  access.revoke_token({}, "former");
  for (auto [method, path, roles, fields] : table) {
    std::set<std::string> stated;
    for (const json& way : operation(method, path).at("security")) stated.insert(way["token"][0]);
    EXPECT_EQ(stated, roles) << path;
    for (const auto& [role, token] : {std::pair<std::string, std::string>("nobody", ""),
                                      {"nobody", revoked},
                                      {"auditor", auditor_token},
                                      {"device", device_token},
                                      {"operator", operator_token}}) {
      if (method == "POST" && path == "/v1/session") fields = {{"code", access.create_sign_in_code()}};
      call(roles.empty() || roles.contains(role) ? 200
           : role == "nobody"                    ? 401
                                                 : 403,
           method, path, token, fields);
    }
  }
}

TEST_F(Api, GivesTheProgramsOwnJson) {
  const auto palm_file = [&](int capture) {
    const std::string name = fmt::format("{}.png", capture);
    return FormField{"palm", synthesize_png({.capture = capture}),
                     folder.write(name, synthesize_png({.capture = capture}))};
  };
  const FormField first = palm_file(0);
  const FormField second = palm_file(1);
  const auto printed = [&](std::vector<std::string> words) {
    words.insert(words.end(),
                 {"--palm", second.file_name, "--json", "--gallery", file, "--key-file", key_file});
    return run_program(words).json();
  };
  EXPECT_EQ(as_operator(200, "POST", "/v1/compare", {first, second}),
            run_program({"compare", "--palm", first.file_name, second.file_name, "--json"}).json());
  EXPECT_EQ(as_operator(200, "POST", "/v1/enroll", {{"id", "a"}, first})["added"], 1);
  EXPECT_EQ(as_operator(200, "POST", "/v1/identify", {second}), printed({"identify"}));
  json verified = as_operator(200, "POST", "/v1/verify", {{"id", "a"}, second});
  EXPECT_EQ(verified["id"], "a");
  verified.erase("id");
  EXPECT_EQ(verified, printed({"verify", "a"}));

  const json seen = as_operator(200, "POST", "/v1/inspect", {second, {"stages", "true"}});
  for (const json all = run_program({"inspect", "--palm", second.file_name, "--json"}).json();
       const auto& item : all.items())
    EXPECT_EQ(seen[item.key()], item.value());
  EXPECT_EQ(seen["stages"][0]["name"], "picture");
  EXPECT_THAT(seen["stages"][0]["png"], testing::StartsWith("iVBORw0KGgo"));
  // The outline reaches past the region on every side.
  for (const int axis : {0, 1}) {
    const auto along = [&](const json& a, const json& b) { return a[axis] < b[axis]; };
    const auto outline = std::minmax_element(seen["outline"].begin(), seen["outline"].end(), along);
    const auto region = std::minmax_element(seen["region"].begin(), seen["region"].end(), along);
    EXPECT_TRUE(along(*outline.first, *region.first) && along(*region.second, *outline.second));
  }
}

TEST_F(Api, ADeviceGetsTheDecisionAloneAndCannotBendIt) {
  const FormField hand = crop_field({0, 1});
  EXPECT_EQ(verify("0", {0, 1}).json(), json({{"match", true}, {"id", "0"}}));
  EXPECT_EQ(call(200, "POST", "/v1/identify", device_token, {hand}), json({{"match", "0"}}));
  EXPECT_EQ(call(200, "POST", "/v1/identify", device_token, {crop_field({1})}), json({{"match", nullptr}}));
  const HttpReply wrong_hand = verify("0", {1});
  EXPECT_EQ(wrong_hand.json(), json({{"match", false}, {"id", nullptr}}));
  for (const HttpReply& alike : {verify("nobody", {0, 1}), verify("0", {0, 1, Trait::vein})})
    EXPECT_EQ(std::pair(alike.status, alike.body), std::pair(wrong_hand.status, wrong_hand.body));

  call(403, "POST", "/v1/verify", device_token, {{"id", "0"}, hand, {"fmr", "0.1"}});
  EXPECT_EQ(ask("POST", "/v1/identify?fmr=0.1", device_token, {hand}).status, 403);
  call(403, "POST", "/v1/identify", device_token, {hand, {"top", "5"}});
  call(403, "POST", "/v1/inspect", device_token, {hand, {"stages", "true"}});
  call(400, "POST", "/v1/identify", device_token, {hand, crop_field({1})});
  const auto stolen = made_up({0}).to_bytes();
  call(400, "POST", "/v1/identify", device_token,
       {{"palm", {reinterpret_cast<const char*>(stolen.data()), stolen.size()}}});
}

TEST_F(Api, RefusedCapturesCountTowardNoLimit) {
  restart({"--misses-per-minute", "2"});
  for (int nth = 0; nth < 6; ++nth) {
    EXPECT_EQ(call(422, "POST", "/v1/verify", device_token, {{"id", "0"}, blank_crop()})["refusal"]["file"],
              "blank.pgm");
    call(422, "POST", "/v1/identify", device_token, {blank_crop()});
  }
  EXPECT_EQ(verify("0", {0, 1}).json()["match"], true);
  for (const int status : {200, 200, 429})
    call(status, "POST", "/v1/identify", device_token, {crop_field({1})});
  EXPECT_EQ(call(200, "POST", "/v1/inspect", device_token, {blank_crop()})["usable"], false);
}

TEST_F(Api, AFaultInARequestIsNamed) {
  const FormField hand = crop_field({0, 1});
  const auto message = [&](int status, const std::string& method, const std::string& path,
                           const std::vector<FormField>& fields) {
    return as_operator(status, method, path, fields)["error"].value("message", "");
  };
  EXPECT_THAT(message(400, "POST", "/v1/verify", {hand}), HasSubstr("id must be given"));
  EXPECT_THAT(message(400, "POST", "/v1/verify", {{"id", "0"}, {"id", "1"}, hand}), HasSubstr("once"));
  EXPECT_THAT(message(400, "POST", "/v1/verify", {{"id", std::string("0\0x", 3)}, hand}),
              HasSubstr("U+0000"));
  EXPECT_THAT(message(400, "DELETE", "/v1/people", {{"id", std::string("0\0x", 3)}}), HasSubstr("U+0000"));
  EXPECT_THAT(message(400, "POST", "/v1/verify", {{"id", "0"}, {"plam", "x"}}),
              HasSubstr("no field \"plam\""));
  EXPECT_THAT(message(400, "POST", "/v1/identify", {{"palm", "words", "a.txt"}}), HasSubstr("a.txt"));
  EXPECT_THAT(message(400, "POST", "/v1/identify", {hand, {"fmr", "nan"}}), HasSubstr("rate"));
  EXPECT_THAT(message(400, "POST", "/v1/compare", {hand}), HasSubstr("two pictures"));
  EXPECT_THAT(
      message(400, "POST", "/v1/enroll", {{"id", "0"}, hand, {"replace", "true"}, {"other_hand", "true"}}),
      HasSubstr("not both"));
  EXPECT_THAT(message(413, "POST", "/v1/inspect", {{"palm", "P5 20000 20000 255\n"}}), HasSubstr("pixels"));
  EXPECT_THAT(message(404, "POST", "/v1/verify", {{"id", "1"}, hand}), HasSubstr("nobody"));
  EXPECT_THAT(message(409, "POST", "/v1/tokens", {{"name", "door"}, {"role", "device"}}), HasSubstr("taken"));
  for (const char* time : {"2027-02-30", "2027-01-04T09:00:00", "yesterday", "2027-01-04T09:00:00Zx"})
    EXPECT_THAT(message(400, "GET", "/v1/audit", {{"from", time}}), HasSubstr("from must be like"));
  EXPECT_EQ(as_operator(422, "POST", "/v1/enroll", {{"id", "1"}, hand})["refusal"]["reason"], "duplicate");
  EXPECT_EQ(ask("PUT", "/v1/people", operator_token).header("Allow"), "GET, DELETE");
  EXPECT_EQ(ask("GET", "/../etc/passwd", "").status, 404);
}

TEST_F(Api, IdsStayTextInPagesSearchesAndTheCsv) {
  const std::vector<std::string> ids = {"..", "0", "=1+1,\"x\"", "Zoë/&?#% <b>"};
  for (const std::uint32_t nth : {0, 2, 3})
    as_operator(200, "POST", "/v1/enroll", {{"id", ids[nth]}, crop_field({10 + nth})});
  std::vector<std::string> listed;
  for (json cursor = ""; !cursor.is_null();) {
    const json page = as_operator(200, "GET", "/v1/people", {{"limit", "3"}, {"cursor", cursor}});
    for (const json& person : page["people"]) listed.push_back(person["id"]);
    cursor = page["cursor"];
  }
  EXPECT_EQ(listed, ids);
  const json found = as_operator(200, "GET", "/v1/people", {{"search", "zOë/"}})["people"];
  ASSERT_EQ(found.size(), 1);
  EXPECT_EQ(found[0]["id"], ids[3]);
  EXPECT_THAT(as_operator(200, "GET", "/v1/audit.csv"),
              HasSubstr(",desk,enroll,\"'=1+1,\"\"x\"\"\",done,\r\n"));
  for (const std::string& id : ids)
    EXPECT_EQ(as_operator(200, "DELETE", "/v1/people", {{"id", id}})["removed"], id);
}

TEST_F(Api, PayrollReadsByTimeAndResumesFromItsCursor) {
  Time now = std::chrono::sys_days(std::chrono::year(2001) / 3 / 4);
  Access past(open(), {.clock = [&] { return now += std::chrono::milliseconds(1500); }});
  for (int nth = 0; nth < 2100; ++nth) past.unlock({}, "0");
  const auto read = [&](const std::vector<FormField>& fields) {
    return call(200, "GET", "/v1/audit", auditor_token, fields);
  };
  const json range =
      read({{"from", "2001-03-04T01:00:01.5+01:00"}, {"to", "2001-03-04T00:00:04.5Z"}})["events"];
  ASSERT_EQ(range.size(), 2);
  EXPECT_EQ(range[0]["time"], "2001-03-04T00:00:01.500Z");
  EXPECT_EQ(std::ranges::count(ask("GET", "/v1/audit.csv?to=2001-03-05", auditor_token).body, '\n'), 2101);

  const json page = read({{"limit", "2103"}});
  EXPECT_EQ(page["more"], true);
  const std::string cursor = read({{"cursor", page["cursor"].dump()}})["cursor"].dump();
  EXPECT_EQ(read({{"cursor", cursor}}), json({{"events", json::array()}, {"cursor", 2104}, {"more", false}}));
  verify("0", {0, 1});
  EXPECT_EQ(read({{"cursor", cursor}})["events"].at(0)["actor"], "door");
  const json metrics = call(200, "GET", "/metrics", auditor_token);
  EXPECT_THAT(metrics, HasSubstr("thenar_decisions_total{action=\"verify\",result=\"match\"} 1\n"));
  EXPECT_THAT(metrics, HasSubstr("thenar_request_seconds_bucket{route=\"GET /v1/audit\",le=\"+Inf\"} 5\n"));
}

}  // namespace
}  // namespace thenar::test
