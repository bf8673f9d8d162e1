#include "base/file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <random>
#include <system_error>
#include <utility>

#include "thenar/result.hpp"

namespace thenar {
namespace {

Error system_failure(ErrorCode code, const std::filesystem::path& file, std::string_view action) {
  const std::string cause = std::generic_category().message(errno);
  return {code, fmt::format("{}: cannot {} the file: {}", file.string(), action, cause)};
}

Error over_limit(const std::filesystem::path& file, std::size_t max_bytes) {
  return {ErrorCode::too_large,
          fmt::format("{}: the file is larger than the limit of {} bytes", file.string(), max_bytes)};
}

Error cannot_make(const std::filesystem::path& folder, std::error_code cause) {
  return {ErrorCode::unwritable_file,
          fmt::format("{}: cannot make the folder: {}", folder.string(), cause.message())};
}

// Puts a name on the disk. If that fails, `errno` says why.
bool sync_name_of(const std::filesystem::path& file) {
  const int folder = open((file.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC);
  // A folder may be open to writing alone, and some file systems cannot sync one.
  if (folder < 0) return errno == EACCES;
  const int failure = fsync(folder) == 0 || errno == EINVAL ? 0 : errno;
  close(folder);
  errno = failure;
  return failure == 0;
}

}  // namespace

std::vector<std::byte> read_file(const std::filesystem::path& file, std::size_t max_bytes) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(std::fopen(file.c_str(), "rbe"), std::fclose);
  struct stat status = {};
  if (!stream || fstat(fileno(stream.get()), &status) != 0) {
    throw system_failure(ErrorCode::unreadable_file, file, "read");
  }
  if (S_ISREG(status.st_mode) && std::cmp_greater(status.st_size, max_bytes))
    throw over_limit(file, max_bytes);

  // One byte more than the stated size shows the end in a single read. A pipe states no size, so it grows.
  std::vector<std::byte> bytes(status.st_size + 1);
  std::size_t filled = 0;
  while ((filled += std::fread(&bytes[filled], 1, bytes.size() - filled, stream.get())) == bytes.size()) {
    if (filled > max_bytes) throw over_limit(file, max_bytes);
    bytes.resize(std::min(2 * filled, max_bytes + 1));
  }
  if (std::ferror(stream.get()) != 0) throw system_failure(ErrorCode::unreadable_file, file, "read");
  bytes.resize(filled);
  return bytes;
}

bool is_missing(const std::filesystem::path& file) {
  std::error_code ignored;
  return status(file, ignored).type() == std::filesystem::file_type::not_found;
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code failure;
  create_directories(folder, failure);
  if (failure) throw cannot_make(folder, failure);
}

std::vector<std::string> make_and_list_folder(const std::filesystem::path& folder) try {
  make_folder(folder);
  std::vector<std::string> names;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder))
    names.push_back(file.filename());
  return names;
} catch (const std::filesystem::filesystem_error& error) {
  throw Error(ErrorCode::unwritable_file,
              fmt::format("{}: cannot read the folder: {}", folder.string(), error.code().message()));
}

void remove_file(const std::filesystem::path& file) {
  if (unlink(file.c_str()) != 0 && errno != ENOENT)
    throw system_failure(ErrorCode::unwritable_file, file, "remove");
}

void make_private_folder_for(const std::filesystem::path& file) {
  const std::filesystem::path folder = file.parent_path();
  if (folder.empty() || !is_missing(folder)) return;
  make_private_folder_for(folder);
  if ((mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) || !sync_name_of(folder))
    throw cannot_make(folder, {errno, std::generic_category()});
}

OutputFile::OutputFile(std::filesystem::path destination, Readers readers)
    : destination_(std::move(destination)) {
  std::error_code absent;
  const auto status = std::filesystem::status(destination_, absent);
  if (exists(status) && !is_regular_file(status)) {
    descriptor_ = open(destination_.c_str(), O_WRONLY | O_CLOEXEC);
  } else {
    // Replace the file that a link leads to, not the link.
    if (exists(status) && is_symlink(destination_)) destination_ = canonical(destination_);
    draft_ = destination_.parent_path() / fmt::format(".thenar-{:08x}.part", std::random_device()());
    descriptor_ = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                       readers == Readers::owner ? 0600 : 0666);
  }
  if (descriptor_ < 0) fail();
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!draft_.empty()) unlink(draft_.c_str());
}

void OutputFile::write(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    bytes = bytes.subspan(std::max<ssize_t>(written, 0));
  }
}

void OutputFile::inherit_access() {
  struct stat old = {};
  if (stat(destination_.c_str(), &old) != 0 || fchown(descriptor_, old.st_uid, old.st_gid) != 0 ||
      fchmod(descriptor_, old.st_mode & ACCESSPERMS) != 0)
    fail();
}

void OutputFile::sync() {
  synced_ = !draft_.empty();
  if (synced_ && fsync(descriptor_) != 0) fail();
}

void OutputFile::commit() {
  close_draft();
  if (!draft_.empty() && std::rename(draft_.c_str(), destination_.c_str()) != 0) fail();
  draft_.clear();
  if (synced_ && !sync_name_of(destination_)) fail();
}

bool OutputFile::commit_if_new() {
  if (draft_.empty()) return false;
  sync();
  close_draft();
  // FAT has no hard links, and NFS has no rename that refuses to replace.
  const bool named =
      renameat2(AT_FDCWD, draft_.c_str(), AT_FDCWD, destination_.c_str(), RENAME_NOREPLACE) == 0 ||
      (errno != EEXIST && link(draft_.c_str(), destination_.c_str()) == 0);
  // Whoever won the name may not have synced it yet.
  if ((!named && errno != EEXIST) || !sync_name_of(destination_)) fail();
  return named;
}

void OutputFile::close_draft() {
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
}

void OutputFile::fail() const { throw system_failure(ErrorCode::unwritable_file, destination_, "write"); }

}  // namespace thenar
