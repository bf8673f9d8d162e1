#include <gmock/gmock.h>

#include <atomic>
#include <deque>
#include <future>
#include <random>

#include "server/served_gallery.hpp"

namespace thenar::test {
namespace {

using namespace std::chrono_literals;
using ServerStart = ScratchGallery;
using ServerProcess = ServedGallery;

std::string upload_head(std::string_view token, std::string_view framing) {
  return fmt::format(
      "POST /v1/inspect HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {}\r\n"
      "Content-Type: multipart/form-data; boundary=bound\r\n{}\r\n\r\n",
      token, framing);
}

std::string form_request(std::string_view path, std::string_view token, std::string_view type,
                         std::string_view body) {
  return fmt::format(
      "POST {} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {}\r\nContent-Type: {}\r\n"
      "Content-Length: {}\r\n\r\n{}",
      path, token, type, body.size(), body);
}

constexpr std::string_view kPartHead =
    "--bound\r\nContent-Disposition: form-data; name=\"palm_crop\"\r\n\r\n";

std::string chunk_of(std::string_view bytes) { return fmt::format("{:x}\r\n{}\r\n", bytes.size(), bytes); }

// Returns once the server has admitted the request, and so is waiting for its body.
int begin_upload(HttpConnection& connection, std::string_view token, std::size_t bytes) {
  return connection.ask(upload_head(token, fmt::format("Expect: 100-continue\r\nContent-Length: {}", bytes)))
      .status;
}

TEST_F(ServerStart, TheFirstStartPrintsALinkThatWorksOnceAndNoToken) {
  std::optional<Server> server(std::in_place, file, key_file);
  const std::string link = server->announcement()["console_link"];
  const FormField code = {"code", link.substr(link.find("/#code=") + 7)};
  EXPECT_EQ(server->ask("GET", "/v1/people", code.value).status, 401);
  const std::string token = server->ask("POST", "/v1/session", "", {code}).json()["token"];
  EXPECT_EQ(server->ask("POST", "/v1/session", "", {code}).status, 401);
  const ProgramRun ran = server->stop(SIGINT);
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.errors, testing::HasSubstr("Back it up"));
  EXPECT_THAT(ran.output + ran.errors, testing::Not(testing::HasSubstr("thn_")));

  server.emplace(file, key_file);
  EXPECT_EQ(server->announcement()["console_link"], nullptr);
  EXPECT_EQ(server->ask("DELETE", "/v1/session", token).status, 200);
  EXPECT_EQ(server->ask("GET", "/v1/people", token).status, 401);
}

TEST_F(ServerStart, BadSettingsAreNamedBeforeAnythingIsMade) {
  const auto errors = [&](std::vector<std::string> words) {
    words.insert(words.begin(), {"serve", "--gallery", file, "--key-file", key_file});
    const ProgramRun ran = run_program(words);
    EXPECT_EQ(ran.status, 2);
    return ran.errors;
  };
  const Server other(folder / "other.db", folder / "other.key");
  EXPECT_THAT(errors({"--listen", "0.0.0.0:0"}), testing::HasSubstr("--behind-tls-proxy"));
  EXPECT_THAT(errors({"--listen", "8420"}), testing::HasSubstr("HOST:PORT"));
  EXPECT_THAT(errors({"--listen", "127.0.0.1:70000"}), testing::HasSubstr("HOST:PORT"));
  EXPECT_THAT(errors({"--listen", fmt::format("127.0.0.1:{}", other.port())}), testing::HasSubstr("in use"));
  EXPECT_THAT(errors({"--tls-cert", folder.write("cert", "x")}), testing::HasSubstr("--tls-key"));
  EXPECT_FALSE(exists(key_file));
}

TEST_F(ServerProcess, TheTokenCommandTakesEffectAtOnce) {
  const auto run = [&](std::vector<std::string> words) {
    words.insert(words.end(), {"--gallery", file, "--key-file", key_file});
    return run_program(words);
  };
  std::string token = run({"token", "create", "gate"}).output;
  token.pop_back();
  EXPECT_EQ(ask("GET", "/v1/session", token).json()["role"], "device");
  EXPECT_EQ(run({"token", "list", "--json"}).json(), ask("GET", "/v1/tokens", operator_token).json());
  EXPECT_EQ(run({"token", "revoke", "gate"}).status, 0);
  EXPECT_EQ(ask("GET", "/v1/session", token).status, 401);
  EXPECT_EQ(run({"token", "revoke", "gate"}).status, 2);
  const std::string link = run({"token", "link", "--json"}).json()["console_link"];
  EXPECT_EQ(ask("POST", "/v1/session", "", {{"code", link.substr(link.find('=') + 1)}}).status, 200);
}

TEST_F(ServerProcess, ParallelTriesAndARestartDoNotGetRoundTheLock) {
  restart({"--threads", "8"});
  std::vector<std::future<int>> tries(24);
  for (auto& one : tries) one = std::async(std::launch::async, [&] { return verify("0", {1}).status; });
  std::map<int, int> statuses;
  for (auto& one : tries) ++statuses[one.get()];
  EXPECT_EQ(statuses, (std::map<int, int>{{200, 5}, {429, 19}}));
  restart();
  const HttpReply locked = verify("0", {0, 1});
  EXPECT_EQ(locked.status, 429);
  EXPECT_EQ(locked.header("Retry-After"), locked.json()["retry_after"].dump());
}

TEST_F(ServerProcess, KilledDuringEnrolmentsItHasEveryOneAcknowledgedAndItsAuditEvent) {
  std::atomic<std::uint32_t> next = 1;
  std::vector<std::string> acknowledged = {"0"};
  for (std::size_t round = 0; round < 5; ++round) {
    std::mutex mutex;
    std::atomic<std::size_t> done = 0;
    const auto enrol_until_killed = [&] {
      for (std::uint32_t hand = next++; true; hand = next++) {
        const std::string id = std::to_string(hand);
        if (ask("POST", "/v1/enroll", operator_token, {{"id", id}, crop_field({hand})}).status != 200) return;
        const std::scoped_lock lock(mutex);
        acknowledged.push_back(id);
        ++done;
      }
    };
    std::array clients = {std::jthread(enrol_until_killed), std::jthread(enrol_until_killed),
                          std::jthread(enrol_until_killed)};
    for (int waited = 0; done <= round && waited < 100'000; ++waited) std::this_thread::sleep_for(300us);
    server->stop(SIGKILL);
    for (std::jthread& client : clients) client.join();
    restart();
  }
  const auto held = ids_in(open());
  EXPECT_GT(acknowledged.size(), 15);
  EXPECT_THAT(held, testing::IsSupersetOf(acknowledged));
  EXPECT_EQ(std::ranges::count(access.audit({}, {.most = 1000}), "enroll", &AuditEvent::action), held.size());
  EXPECT_TRUE(check(open()).is_sound());
}

TEST_F(ServerProcess, StoppingFinishesARequestInFlightAndTakesNoOther) {
  const std::string body = fmt::format("{}{}\r\n--bound--\r\n", kPartHead, crop_field({0}).value);
  HttpConnection idle(server->port());
  HttpConnection slow(server->port());
  ASSERT_EQ(begin_upload(slow, device_token, body.size()), 100);
  kill(server->process(), SIGTERM);
  for (int tries = 0; tries < 1000 && ask("GET", "/health", "").status == 200; ++tries)
    std::this_thread::sleep_for(5ms);
  EXPECT_EQ(ask("GET", "/health", "").status, 0);
  EXPECT_EQ(idle.ask(http_request("GET", "/v1/session", device_token)).status, 503);
  EXPECT_EQ(slow.ask(body).json()["usable"], true);
}

TEST_F(ServerProcess, AFormReadsTheSameInWhateverPiecesItArrives) {
  const FormField crop = crop_field({0});
  const std::string expected = ask("POST", "/v1/inspect", device_token, {crop}).body;
  const std::string body = fmt::format(
      "--bound\r\nContent-Disposition: form-data; name=\"vein\"; "
      "filename=\"\"\r\n\r\n\r\n{}{}\r\n--bound--\r\n",
      kPartHead, crop.value);
  HttpConnection connection(server->port());
  for (std::minstd_rand dice(1); const std::size_t longest : {1, 2, 7, 60, 200, 5000}) {
    std::string request = upload_head(device_token, "Transfer-Encoding: chunked");
    for (std::size_t at = 0, size = 0; at < body.size(); at += size)
      request += chunk_of(body.substr(at, size = 1 + dice() % longest));
    EXPECT_EQ(connection.ask(request + chunk_of("")).body, expected) << longest;
  }
  const std::string cut_short = body.substr(0, body.size() - 20);
  EXPECT_EQ(
      connection
          .ask(upload_head(device_token, fmt::format("Content-Length: {}", cut_short.size())) + cut_short)
          .json()["error"]["code"],
      "invalid_form");
}

TEST_F(ServerProcess, AFormReadsTheSameAsAnyClientWritesIt) {
  const auto post = [&](std::string_view path, std::string_view type, std::string_view body) {
    return HttpConnection(server->port()).ask(form_request(path, operator_token, type, body)).json();
  };
  const std::string blank = "P5 128 128 255\n" + std::string(128UL * 128, '\r');
  for (const auto& [type, headers, file_name] : std::vector<std::array<std::string_view, 3>>{
           // .NET
           {R"(multipart/form-data; boundary="b-1")",
            "Content-Type: image/jpeg\r\nContent-Disposition: form-data; name=palm_crop; filename=a.jpg; "
            "filename*=utf-8''a.jpg",
            "a.jpg"},
           {"Multipart/Form-Data;charset=UTF-8;Boundary=b-1 ; x=y",
            R"(content-disposition:form-data;filename="a; name=b";NAME = "palm_crop")", "a; name=b"},
           {"multipart/form-data; boundary=b-1",
            R"(Content-Disposition: form-data; filename="\"a\" b\"; name="palm_crop")", R"(\"a\" b\)"}}) {
    const std::string body =
        fmt::format("preamble\r\n--b-1 \r\n{}\r\n\r\n{}\r\n--b-1--\r\nepilogue", headers, blank);
    EXPECT_EQ(post("/v1/identify", type, body)["refusal"]["file"], file_name) << headers;
  }

  constexpr std::string_view kEncoded = "application/x-www-form-urlencoded; charset=utf-8";
  EXPECT_EQ(post("/v1/unlock?&", kEncoded, "&%69d=a+b%2B%26=%C3%AB&")["unlocked"], "a b+&=ë");
  EXPECT_EQ(post("/v1/unlock", kEncoded, std::string("id=0\0x", 6))["error"]["code"], "invalid_form");
  for (const char* type : {"application/json", "multipart/form-data", "multipart/form-data; boundary=\"\""})
    EXPECT_THAT(post("/v1/unlock", type, "{}")["error"]["message"], testing::HasSubstr("the body must be"));
}

TEST_F(ServerProcess, AFormThatIsCutOrGarbledAnywhereGetsAnAnswer) {
  const std::string whole =
      "--b\r\nContent-Disposition: form-data; name=\"trait\"; filename=\"f\"\r\n\r\nnone\r\n"
      "--b\r\nContent-Disposition: form-data; name=id\r\n\r\n0\r\n--b--";
  HttpConnection connection(server->port());
  const auto status_of = [&](std::string_view body) {
    return connection.ask(form_request("/v1/waive", operator_token, "multipart/form-data; boundary=b", body))
        .status;
  };
  EXPECT_EQ(status_of(whole), 200);
  for (std::size_t size = 0; size < whole.size(); ++size)
    EXPECT_EQ(status_of(whole.substr(0, size)), 400) << size;
  std::minstd_rand dice(1);
  for (int round = 0; round < 1000; ++round) {
    constexpr std::string_view kMarks = "\r\n\"-;=: \\b";
    std::string body = whole;
    for (int change = 0; change <= round % 3; ++change) {
      const std::size_t at = dice() % body.size();
      body.replace(at, dice() % 4, 1, kMarks[round % kMarks.size()]);
    }
    EXPECT_THAT(status_of(body), testing::AnyOf(200, 400, 404)) << body;
  }
}

TEST_F(ServerProcess, SizesPastTheLimitsAreRefusedEvenToAClientThatIsStillSending) {
  constexpr std::size_t kLimit = 32 << 20;
  const auto body_of = [&](std::size_t bytes) {
    const std::string end = "\r\n--bound--\r\n";
    return std::string(kPartHead) + std::string(bytes - kPartHead.size() - end.size(), '\x01') + end;
  };
  const auto status_of = [&](const std::string& request) {
    return HttpConnection(server->port()).ask(request).status;
  };
  const auto with_length = [&](std::string_view token, std::size_t bytes) {
    return status_of(upload_head(token, fmt::format("Content-Length: {}", bytes)) + body_of(bytes));
  };
  EXPECT_EQ(with_length(device_token, kLimit), 400);  // Read whole, and not a picture.
  EXPECT_EQ(with_length(device_token, kLimit + 1), 413);
  EXPECT_EQ(with_length("wrong", kLimit), 401);
  EXPECT_EQ(status_of(upload_head(device_token, "Content-Length: 100000000000")), 413);
  // This one never ends its body.
  EXPECT_EQ(status_of(upload_head(device_token, "Transfer-Encoding: chunked") +
                      chunk_of(body_of(kLimit + (8 << 20)))),
            413);
  EXPECT_EQ(ask("POST", "/v1/session", "", {{"code", std::string(20'000, '0')}}).status, 413);
  EXPECT_EQ(status_of(upload_head(device_token, "Padding: " + std::string(17'000, 'x'))), 431);
  EXPECT_EQ(ask("POST", "/v1/enroll", operator_token, std::vector<FormField>(200, {"palm", "x"}))
                .json()["error"]["code"],
            "invalid_form");
}

TEST_F(ServerProcess, ASlowClientIsCutOffHoweverOftenItSendsAByte) {
  restart({"--request-seconds", "1"});
  HttpConnection in_headers(server->port());
  HttpConnection in_body(server->port());
  ASSERT_TRUE(in_headers.send("GET /health HTTP/1.1\r\nPadding: "));
  ASSERT_EQ(begin_upload(in_body, device_token, 100'000), 100);
  ASSERT_TRUE(in_body.send(kPartHead));
  HttpConnection silent(server->port());
  ASSERT_EQ(begin_upload(silent, device_token, 100'000), 100);
  int sent = 0;
  for (; sent < 1000 && in_headers.send("x"); ++sent) {
    in_body.send("x");
    std::this_thread::sleep_for(20ms);
  }
  EXPECT_LT(sent, 1000);
  EXPECT_EQ(in_body.receive().status, 408);
  EXPECT_EQ(silent.receive().status, 408);
}

TEST_F(ServerProcess, IdleConnectionsAndOneGreedyTokenDoNotStarveTheOthers) {
  const std::string greedy = access.create_token({}, "greedy", Role::device).secret;
  std::deque<HttpConnection> held;
  for (int nth = 0; nth < 96; ++nth)
    ASSERT_EQ(begin_upload(held.emplace_back(server->port()), greedy, 100), 100);
  EXPECT_EQ(ask("GET", "/v1/session", greedy).status, 503);
  for (int nth = 0; nth < 800; ++nth)
    ASSERT_EQ(held.emplace_back(server->port()).ask(http_request("GET", "/health", "")).status, 200) << nth;
  EXPECT_EQ(verify("0", {0, 1}).json()["match"], true);
  // The idle made room, and the admitted did not.
  EXPECT_EQ(held[96].receive().status, 0);
  EXPECT_EQ(held[0].ask(std::string(100, '-')).status, 400);
}

}  // namespace
}  // namespace thenar::test
