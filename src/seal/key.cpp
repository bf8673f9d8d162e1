#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "base/file.hpp"
#include "image/byte_view.hpp"
#include "seal/wrap.hpp"
#include "thenar/result.hpp"

namespace thenar {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSignature = "\x89THNKEY\n";
constexpr std::string_view kFormatVersion("\x01\x00", 2);
constexpr std::size_t kEntrySize = Secret::kSize + sizeof(Secret::Fingerprint);
// Room for a change of key every day for fifty years.
constexpr std::size_t kMaxKeyFileBytes = 1 << 20;

std::vector<Secret> parse(ByteSpan bytes, const fs::path& file) {
  const auto invalid = [&](std::string_view cause) {
    return Error(ErrorCode::invalid_key, fmt::format("{}: {}", file.string(), cause));
  };
  if (!as_text(bytes).starts_with(kSignature)) throw invalid("not a Thenar key file");
  bytes = bytes.subspan(kSignature.size());
  if (!as_text(bytes).starts_with(kFormatVersion))
    throw invalid("the key file is damaged, or needs a newer Thenar");
  std::vector<Secret> secrets;
  for (bytes = bytes.subspan(kFormatVersion.size()); bytes.size() >= kEntrySize;
       bytes = bytes.subspan(kEntrySize)) {
    secrets.emplace_back(bytes.first<Secret::kSize>());
    if (!std::ranges::equal(secrets.back().fingerprint(), bytes.first(kEntrySize).subspan(Secret::kSize)))
      break;
  }
  if (secrets.empty() || !bytes.empty()) throw invalid("the key file is damaged; restore it from its backup");
  return secrets;
}

void sync_folder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  // Some file systems cannot sync a folder, and say so with EINVAL.
  const int failure = descriptor >= 0 && (fsync(descriptor) == 0 || errno == EINVAL) ? 0 : errno;
  if (descriptor >= 0) close(descriptor);
  if (failure != 0) throw fs::filesystem_error("sync", {failure, std::generic_category()});
}

void make_private_folder(const fs::path& folder) {
  if (exists(folder)) return;
  make_private_folder(folder.parent_path());
  if (mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST)
    throw fs::filesystem_error("mkdir", {errno, std::generic_category()});
  sync_folder(folder.parent_path());
}

// False if another process got there first.
bool create(const fs::path& file) try {
  const fs::path folder = absolute(file).parent_path();
  make_private_folder(folder);
  const fs::path draft = folder / fmt::format(".thenar-{:08x}.key", std::random_device()());
  const Secret secret = Secret::random();
  OutputFile output(draft, OutputFile::Readers::owner);
  for (const std::string_view field : {kSignature, kFormatVersion})
    output.write(std::as_bytes(std::span(field)));
  output.write(secret.bytes());
  output.write(secret.fingerprint());
  output.sync();
  output.commit();
  // Unlike a rename, a link never replaces a file.
  std::error_code failure;
  create_hard_link(draft, file, failure);
  remove(draft);
  if (failure && failure != std::errc::file_exists) throw fs::filesystem_error("link", failure);
  sync_folder(folder);
  return !failure;
} catch (const fs::filesystem_error& error) {
  throw Error(ErrorCode::unwritable_file,
              fmt::format("{}: cannot make the key file: {}", file.string(), error.code().message()));
}

bool is_missing(const fs::path& file) {
  std::error_code ignored;
  return status(file, ignored).type() == fs::file_type::not_found;
}

// The XDG specification says to ignore a relative path.
std::optional<fs::path> absolute_path_in(const char* variable) {
  const char* value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): the library never sets one.
  return value != nullptr && *value == '/' ? std::optional<fs::path>(value) : std::nullopt;
}

}  // namespace

fs::path Key::default_file() {
  if (const auto config = absolute_path_in("XDG_CONFIG_HOME")) return *config / "thenar/key";
  if (const auto home = absolute_path_in("HOME")) return *home / ".config/thenar/key";
  throw Error(ErrorCode::invalid_key, "name a key file: neither XDG_CONFIG_HOME nor HOME is set");
}

Key::Key(const fs::path& file, bool is_new) {
  if (is_missing(file)) {
    throw Error(ErrorCode::invalid_key,
                file.string() + ": there is no such key file; give the one that sealed the data");
  }
  Bytes bytes = read_file(file, kMaxKeyFileBytes);
  content_ = std::make_shared<const Content>(Content{file, is_new, parse(bytes, file)});
  wipe(bytes);
}

Key Key::load(const fs::path& file) { return {file, false}; }

Key Key::load_or_create(const fs::path& file) { return {file, is_missing(file) && create(file)}; }

const fs::path& Key::file() const { return content_->file; }

bool Key::is_new() const { return content_->is_new; }

}  // namespace thenar
