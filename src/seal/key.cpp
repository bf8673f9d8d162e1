#include <dirent.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>

#include "base/file.hpp"
#include "base/xdg.hpp"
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

void write_secrets(OutputFile& output, std::span<const Secret> secrets) {
  for (const std::string_view field : {kSignature, kFormatVersion})
    output.write(std::as_bytes(std::span(field)));
  for (const Secret& secret : secrets) {
    output.write(secret.bytes());
    output.write(secret.fingerprint());
  }
}

// False if another process got there first.
bool create(const fs::path& file) {
  make_private_folder_for(file);
  OutputFile output(file, OutputFile::Readers::owner);
  write_secrets(output, std::array{Secret::random()});
  return output.commit_if_new();
}

}  // namespace

fs::path Key::default_file() {
  if (const auto folder = xdg_folder("XDG_CONFIG_HOME", ".config")) return *folder / "key";
  throw Error(ErrorCode::invalid_key, "name a key file: neither XDG_CONFIG_HOME nor HOME is set");
}

Key::Key(const fs::path& file, bool is_new) {
  if (is_missing(file)) {
    throw Error(ErrorCode::invalid_key,
                file.string() + ": there is no such key file; give the one that sealed the data");
  }
  Bytes bytes = read_file(file, kMaxKeyFileBytes);
  content_ = std::make_shared<const Content>(Content{file, absolute(file), is_new, parse(bytes, file)});
  wipe(bytes);
}

Key Key::load(const fs::path& file) { return {file, false}; }

Key Key::load_or_create(const fs::path& file) { return {file, is_missing(file) && create(file)}; }

Key Key::renewed() const {
  std::error_code failure;
  const fs::path real = canonical(content_->place, failure);
  if (!is_regular_file(real, failure))
    throw Error(ErrorCode::unwritable_file,
                file().string() + ": a new secret needs a key file to keep it in");
  // Two renewals at once would each drop the other's secret. The file is replaced, so its folder is locked.
  const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(real.parent_path().c_str()), closedir);
  if (!folder || flock(dirfd(folder.get()), LOCK_EX) != 0)
    throw Error(ErrorCode::unwritable_file, file().string() + ": cannot lock the key file's folder");
  std::vector<Secret> secrets = load(real).content().secrets;
  secrets.push_back(Secret::random());
  if ((secrets.size() + 1) * kEntrySize > kMaxKeyFileBytes)
    throw Error(ErrorCode::too_large, file().string() + ": the key file has no room for another secret");
  OutputFile output(real, OutputFile::Readers::owner);
  write_secrets(output, secrets);
  output.inherit_access();
  output.sync();
  output.commit();
  return load(content_->place);
}

const fs::path& Key::file() const { return content_->file; }

bool Key::is_new() const { return content_->is_new; }

}  // namespace thenar
