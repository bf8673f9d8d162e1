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

void make_folder(const std::filesystem::path& folder) {
  std::error_code failure;
  create_directories(folder, failure);
  if (!failure) return;
  throw Error(ErrorCode::unwritable_file,
              fmt::format("{}: cannot make the folder: {}", folder.string(), failure.message()));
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

void OutputFile::sync() {
  if (!draft_.empty() && fsync(descriptor_) != 0) fail();
}

void OutputFile::commit() {
  if (close(std::exchange(descriptor_, -1)) != 0) fail();
  if (!draft_.empty() && std::rename(draft_.c_str(), destination_.c_str()) != 0) fail();
  draft_.clear();
}

void OutputFile::fail() const { throw system_failure(ErrorCode::unwritable_file, destination_, "write"); }

}  // namespace thenar
