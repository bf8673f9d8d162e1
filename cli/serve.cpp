#include "server/serve.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "gallery_arguments.hpp"

namespace thenar::cli {
namespace {

struct ServeRequest {
  server::Settings settings;
  GalleryArguments gallery;
};

Status run(const ServeRequest& given, const Output& output) {
  const auto announce = [&](const std::string& url, const std::optional<std::string>& link) {
    // On one line either way, for whoever reads it while the server runs on.
    Output().result(
        Status::success, {},
        output.json ? serialised({{"url", url}, {"console_link", link ? Json(*link) : Json()}})
        : link ? fmt::format("listening on {}\nopen the console within {} minutes: {}", url,
                             kSignInCodeLife.count(), *link)
                    : fmt::format("listening on {}\nfor a link to the console, run: thenar token link", url));
  };
  server::serve(given.settings, [&] { return given.gallery.open_or_create(); }, announce);
  return Status::success;
}

}  // namespace

Command serve_command() {
  const auto given = std::make_shared<ServeRequest>();
  server::Settings& settings = given->settings;
  return {
      "serve", "Answer devices over HTTP, and operators in a web console",
      given->gallery.options_after(
          {{"--listen", &settings.address, "Where to listen", "HOST:PORT"},
           {"--tls-cert", &settings.certificate_file, "The certificate and its chain, in PEM", "FILE"},
           {"--tls-key", &settings.certificate_key_file, "The certificate's key, in PEM", "FILE"},
           {"--behind-tls-proxy", &settings.behind_tls_proxy,
            "A proxy provides TLS, so plain HTTP may be served away from loopback"},
           fmr_option(settings.fmr),
           {"--misses-per-minute", &settings.policy.misses_per_minute,
            "Searches that match nobody, allowed to each device"},
           {"--keep-audit-days", &settings.policy.keep_audit_days,
            "Delete older entries of the audit log; 0 keeps all"},
           {"--request-seconds", &settings.request_seconds, "The time that a client has to send a request"}}),
      [given](const Output& output) { return run(*given, output); }};
}

}  // namespace thenar::cli
