#pragma once

#include "server/service.hpp"

namespace thenar::server {

struct Route {
  /// None for a route that needs no token.
  std::vector<Role> roles;
  std::string_view method;
  std::string_view path;
  Response (*answer)(const Call&);
  std::vector<std::string_view> fields;
  /// Only operators may give these.
  std::vector<std::string_view> operator_fields;
  bool takes_captures = false;

  /// Throws if a field is not one of these, or not for this caller.
  void check(const Fields& given, const Caller& caller) const;
};

/// Null if there is none.
const Route* route_for(std::string_view method, std::string_view path);
/// For the Allow header.
std::string methods_for(std::string_view path);

struct CaptureField {
  std::string_view name;
  Trait trait;
  Framing framing;
};
inline constexpr std::array<CaptureField, 4> kCaptureFields = {{{"palm", Trait::palm, Framing::hand},
                                                                {"palm_crop", Trait::palm, Framing::crop},
                                                                {"vein", Trait::vein, Framing::hand},
                                                                {"vein_crop", Trait::vein, Framing::crop}}};

// capture_routes.cpp
Response post_inspect(const Call& call);
Response post_compare(const Call& call);
Response post_enroll(const Call& call);
Response post_verify(const Call& call);
Response post_identify(const Call& call);
Response get_sample(const Call& call);

// admin_routes.cpp
Response get_people(const Call& call);
Response delete_person(const Call& call);
Response post_waive(const Call& call);
Response post_unlock(const Call& call);
Response get_tokens(const Call& call);
Response post_token(const Call& call);
Response delete_token(const Call& call);
Response post_session(const Call& call);
Response get_session(const Call& call);
Response delete_session(const Call& call);

// audit_routes.cpp
Response get_audit(const Call& call);
Response get_audit_csv(const Call& call);

}  // namespace thenar::server
