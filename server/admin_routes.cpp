#include <nlohmann/json.hpp>

#include "server/routes.hpp"

namespace thenar::server {

Response get_people(const Call& call) {
  const auto limit = static_cast<std::size_t>(call.fields.integer("limit", 1, 1000).value_or(100));
  // One more tells whether there is another page.
  const auto people = call.service.gallery.list(call.fields.text("cursor").value_or(""), limit + 1,
                                                call.fields.text("search").value_or(""));
  Json listed = Json::array();
  for (std::size_t nth = 0; nth < std::min(limit, people.size()); ++nth)
    listed.push_back(as_json(people[nth]));
  return json_response(
      {{"people", listed}, {"cursor", people.size() > limit ? Json(people[limit - 1].id) : Json()}});
}

Response delete_person(const Call& call) {
  const std::string id = call.fields.required("id");
  call.service.access.remove(call.caller, id);
  return json_response({{"removed", id}});
}

Response post_waive(const Call& call) {
  constexpr std::array<std::optional<Trait>, 3> kWaivers = {Trait::palm, Trait::vein, std::nullopt};
  call.fields.required("trait");
  const auto trait = kWaivers[*call.fields.choice("trait", {"palm", "vein", "none"})];
  return json_response(as_json(call.service.access.waive(call.caller, call.fields.required("id"), trait)));
}

Response post_unlock(const Call& call) {
  const std::string id = call.fields.required("id");
  call.service.access.unlock(call.caller, id);
  return json_response({{"unlocked", id}});
}

Response get_tokens(const Call& call) {
  return json_response(as_json(call.service.access.tokens(call.caller)));
}

Response post_token(const Call& call) {
  return json_response(as_json(call.service.access.create_token(call.caller, call.fields.required("name"),
                                                                role_named(call.fields.required("role")))));
}

Response delete_token(const Call& call) {
  const std::string name = call.fields.required("name");
  call.service.access.revoke_token(call.caller, name);
  return json_response({{"revoked", name}});
}

Response post_session(const Call& call) {
  return json_response(as_json(call.service.access.sign_in(call.fields.required("code"))));
}

Response get_session(const Call& call) { return json_response(as_json(call.caller.token)); }

Response delete_session(const Call& call) {
  // A lasting token may be in use elsewhere.
  if (call.caller.token.expires) call.service.access.revoke_token(call.caller, call.caller.token.name);
  return json_response(Json::object());
}

}  // namespace thenar::server
