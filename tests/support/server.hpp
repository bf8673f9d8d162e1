#pragma once

#include <csignal>
#include <thread>

#include "gallery/made_up_hands.hpp"
#include "support/http.hpp"
#include "support/program.hpp"

namespace thenar::test {

/// `thenar serve` as a process of its own, on a free port of loopback. It is listening when this is made.
class Server {
 public:
  Server(const std::string& gallery, const std::filesystem::path& key_file,
         std::vector<std::string> options = {}) {
    options.insert(options.begin(), {"serve", "--json", "--listen", "127.0.0.1:0", "--gallery", gallery,
                                     "--key-file", key_file});
    process_ = start_program(options, streams_);
    for (int waited = 0; !streams_.read("out").ends_with("}\n") && waited < 30'000; ++waited)
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    announcement_ = nlohmann::json::parse(streams_.read("out"), nullptr, false);
    if (!announcement_.contains("url"))
      throw std::runtime_error("the server did not start: " + stop(SIGKILL).errors);
    const std::string url = announcement_["url"];
    port_ = std::stoi(url.substr(url.rfind(':') + 1));
  }
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server() {
    if (process_ > 0 && kill(process_, SIGKILL) == 0) waitpid(process_, nullptr, 0);
  }

  int port() const { return port_; }
  pid_t process() const { return process_; }
  const nlohmann::json& announcement() const { return announcement_; }

  /// On a connection of its own.
  HttpReply ask(std::string_view method, std::string_view path, std::string_view token,
                const std::vector<FormField>& fields = {}) const {
    return HttpConnection(port_).ask(http_request(method, path, token, fields));
  }

  /// Sends the signal, and waits for the process to end.
  ProgramRun stop(int signal = SIGTERM) {
    if (process_ <= 0) throw std::logic_error("the server is stopped already");
    kill(process_, signal);
    return await_program(std::exchange(process_, 0), streams_);
  }

 private:
  ScratchFolder streams_;
  pid_t process_ = 0;
  nlohmann::json announcement_;
  int port_ = 0;
};

/// A made-up texture as a crop to upload. It does not match the template that `made_up` gives.
inline FormField crop_field(const MadeUpCapture& wanted) {
  const Template made = made_up(wanted);
  const auto& pixels = made.content().region.pixels;
  return {fmt::format("{}_crop", name_of(wanted.trait)),
          fmt::format("P5 {0} {0} 255\n", Region::kSide) + std::string(pixels.begin(), pixels.end()),
          "crop.pgm"};
}

}  // namespace thenar::test
