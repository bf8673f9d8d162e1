#include "server/serve.hpp"

#include <fmt/core.h>
#include <malloc.h>
#include <sys/resource.h>
#include <tbb/global_control.h>

#include <algorithm>
#include <csignal>

#include "base/bytes.hpp"
#include "base/file.hpp"
#include "server/daemon.hpp"
#include "server/microhttpd.hpp"

namespace thenar::server {
namespace {

std::string pem_in(const std::string& file) {
  constexpr std::size_t kMaxPemBytes = 1 << 20;
  const auto bytes = read_file(file, kMaxPemBytes);
  if (bytes.empty()) throw Error(ErrorCode::invalid_argument, file + ": the file is empty");
  return std::string(thenar::as_text(bytes));
}

Certificate certificate_for(const Settings& settings) {
  if (settings.certificate_file.empty() != settings.certificate_key_file.empty())
    throw Error(ErrorCode::invalid_argument, "give both --tls-cert and --tls-key");
  if (settings.certificate_file.empty()) return {};
  return {pem_in(settings.certificate_file), pem_in(settings.certificate_key_file)};
}

// Returns the signals that stop the server, which every later thread leaves to `sigwait`.
sigset_t prepare_process(int threads) {
  rlimit files = {};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  // A core dump would put keys and pictures on the disk.
  const rlimit none = {};
  setrlimit(RLIMIT_CORE, &none);

  // A request's memory is kept for the next: faulting it in again takes twice as long as decoding a bitmap.
  // Each arena keeps its own, and glibc would otherwise make eight for each core.
  constexpr int kKept = kKeptBytes;
  for (const auto& [setting, value] :
       {std::pair(M_MMAP_THRESHOLD, kKept / 2), {M_TRIM_THRESHOLD, kKept}, {M_ARENA_MAX, 2 * threads}})
    mallopt(setting, value);  // NOLINT(concurrency-mt-unsafe): no request has begun.

  std::signal(SIGPIPE, SIG_IGN);
  sigset_t stops;
  sigemptyset(&stops);
  for (const int stop : {SIGTERM, SIGINT}) sigaddset(&stops, stop);
  pthread_sigmask(SIG_BLOCK, &stops, nullptr);
  return stops;
}

}  // namespace

std::string console_link(std::string_view url, std::string_view code) {
  return fmt::format("{}/#code={}", url.substr(0, url.find_last_not_of('/') + 1), code);
}

void serve(const Settings& settings, const std::function<Gallery()>& open,
           const std::function<void(const std::string&, const std::optional<std::string>&)>& announce) {
  threshold_for(settings.fmr);
  if (settings.request_seconds < 1)
    throw Error(ErrorCode::invalid_argument, "a request needs at least a second");
  const Certificate certificate = certificate_for(settings);
  const bool uses_tls = !certificate.chain.empty();
  const Listener listener(settings.address, uses_tls || settings.behind_tls_proxy);
  microhttpd();
  const Gallery gallery = open();
  Access access(gallery, settings.policy);
  // This also finds out at once whether the gallery can be written.
  access.forget_expired();

  const auto threads =
      static_cast<int>(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
  const sigset_t stops = prepare_process(threads);
  Service service{gallery, access, settings.fmr, Watchdog(std::chrono::seconds(settings.request_seconds))};
  const Daemon daemon(service, listener, certificate, threads);

  const std::string url = fmt::format("{}://{}", uses_tls ? "https" : "http", listener.authority());
  const bool has_operator = std::ranges::count(access.tokens({}), Role::operator_, &Token::role) > 0;
  announce(url, has_operator ? std::nullopt : std::optional(console_link(url, access.create_sign_in_code())));
  int stop = 0;
  sigwait(&stops, &stop);
}

}  // namespace thenar::server
