#include "server/files.hpp"

#include <fmt/core.h>

#include <array>

#include "server/limits.hpp"

#define SERVED_FILE(symbol, name, file)                                                                \
  asm(".pushsection .rodata\nthenar_served_" #symbol ":\n.incbin \"" file "\"\n.byte 0\n.popsection"); \
  extern "C" THENAR_INTERNAL const char thenar_served_##symbol[];
#include "served_files.inc"
#undef SERVED_FILE

namespace thenar::server {
namespace {

using Named = std::pair<std::string_view, const char*>;

#define SERVED_FILE(symbol, name, file) Named(name, thenar_served_##symbol),
constexpr std::array kFiles = {
#include "served_files.inc"
};

constexpr const char* kScriptType = "text/javascript; charset=utf-8";
constexpr std::array kTypes = {Named(".html", "text/html; charset=utf-8"),
                               Named(".css", "text/css; charset=utf-8"), Named(".js", kScriptType),
                               Named(".svg", "image/svg+xml"), Named(".json", "application/json")};

// console/site/limits.d.ts declares these.
std::string limits_script() {
  return fmt::format(
      "export const MOST_UPLOAD_BYTES = {}, MOST_SAMPLES = {}, LEAST_QUALITY = {}, FAILURES_TO_LOCK = {};\n",
      kMaxBodyBytes, kMaxSamples, kLeastQuality, kFailuresToLock);
}

}  // namespace

std::optional<Response> file_at(std::string_view path) {
  if (path == "/limits.js") return Response{200, kScriptType, limits_script()};
  if (!path.starts_with('/')) return std::nullopt;
  const std::string_view wanted = path == "/"        ? "index.html"
                                  : path == "/kiosk" ? "kiosk.html"
                                                     : path.substr(1);
  for (const auto& [name, text] : kFiles) {
    for (const auto& [ending, type] : kTypes)
      if (name == wanted && name.ends_with(ending)) return Response{200, type, text};
  }
  return std::nullopt;
}

}  // namespace thenar::server
