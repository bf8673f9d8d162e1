#include "base/new_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <random>

#include "thenar/result.hpp"

namespace thenar {
namespace {

namespace fs = std::filesystem;

Error cannot_make(const fs::path& path, int failure = errno) {
  return {ErrorCode::unwritable_file,
          fmt::format("{}: cannot write: {}", path.string(), std::generic_category().message(failure))};
}

// A file's content, or the names in a folder.
void sync_to_disk(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  // Some file systems cannot sync a folder, and say so with EINVAL.
  const int failure = descriptor >= 0 && (fsync(descriptor) == 0 || errno == EINVAL) ? 0 : errno;
  if (descriptor >= 0) close(descriptor);
  if (failure != 0) throw cannot_make(path, failure);
}

void make_private_folder(const fs::path& folder) {
  if (!is_missing(folder)) return;
  make_private_folder(folder.parent_path());
  if (mkdir(folder.c_str(), 0700) != 0 && errno != EEXIST) throw cannot_make(folder);
  sync_to_disk(folder.parent_path());
}

}  // namespace

bool is_missing(const fs::path& file) {
  std::error_code ignored;
  return status(file, ignored).type() == fs::file_type::not_found;
}

NewFile::NewFile(fs::path destination) : destination_(std::move(destination)) {
  const fs::path folder = absolute(destination_).parent_path();
  make_private_folder(folder);
  draft_ = folder / fmt::format(".thenar-{:08x}.new", std::random_device()());
  const int descriptor = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (descriptor < 0) throw cannot_make(destination_);
  close(descriptor);
}

NewFile::~NewFile() { unlink(draft_.c_str()); }

bool NewFile::publish() {
  sync_to_disk(draft_);
  // FAT has no hard links, and NFS has no rename that refuses to replace.
  const bool named =
      renameat2(AT_FDCWD, draft_.c_str(), AT_FDCWD, destination_.c_str(), RENAME_NOREPLACE) == 0 ||
      (errno != EEXIST && link(draft_.c_str(), destination_.c_str()) == 0);
  if (!named && errno != EEXIST) throw cannot_make(destination_);
  sync_to_disk(draft_.parent_path());
  return named;
}

void NewFile::replace() {
  struct stat old = {};
  if (stat(destination_.c_str(), &old) != 0 || chown(draft_.c_str(), old.st_uid, old.st_gid) != 0 ||
      chmod(draft_.c_str(), old.st_mode & ACCESSPERMS) != 0) {
    throw cannot_make(destination_);
  }
  sync_to_disk(draft_);
  if (std::rename(draft_.c_str(), destination_.c_str()) != 0) throw cannot_make(destination_);
  sync_to_disk(draft_.parent_path());
}

}  // namespace thenar
