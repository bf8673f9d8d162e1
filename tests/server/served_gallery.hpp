#pragma once

#include "gallery/scratch_gallery.hpp"
#include "support/server.hpp"
#include "thenar/access.hpp"

namespace thenar::test {

/// A running server with a token of each role, and made-up hand 0 enrolled as "0".
class ServedGallery : public ScratchGallery {
 protected:
  void SetUp() override {
    restart();
    ASSERT_EQ(ask("POST", "/v1/enroll", operator_token, {{"id", "0"}, crop_field({0})}).status, 200);
  }

  // Under a sanitizer, a leak or a fault shows in the exit status.
  void TearDown() override {
    if (server->process() <= 0) return;
    const ProgramRun ran = server->stop();
    EXPECT_EQ(ran.status, 0) << ran.errors;
  }

  void restart(const std::vector<std::string>& options = {}) { server.emplace(file, key_file, options); }

  HttpReply ask(std::string_view method, std::string_view path, std::string_view token,
                const std::vector<FormField>& fields = {}) const {
    return server->ask(method, path, token, fields);
  }

  HttpReply verify(const std::string& id, const MadeUpCapture& capture) const {
    return ask("POST", "/v1/verify", device_token, {{"id", id}, crop_field(capture)});
  }

  Access access{create()};
  std::string operator_token = access.create_token({}, "desk", Role::operator_).secret;
  std::string device_token = access.create_token({}, "door", Role::device).secret;
  std::string auditor_token = access.create_token({}, "payroll", Role::auditor).secret;
  std::optional<Server> server;
};

}  // namespace thenar::test
