#include "image/source.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <opencv2/core/utility.hpp>

#include "base/file.hpp"
#include "thenar/image.hpp"
#include "thenar/result.hpp"

namespace thenar {

// Read, not mapped: a mapped file ends the process if a camera's software rewrites it meanwhile.
struct Source::File {
  File() = default;
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() {
    if (descriptor >= 0) close(descriptor);
  }

  Bytes whole;  // If there is no descriptor.
  int descriptor = -1;
  int failure = 0;
  cv::AutoBuffer<std::byte> buffer;  // Unlike a vector, it is not filled before it is read into.
  ByteSpan window;
  std::uint64_t window_offset = 0;
};

Source Source::open(const std::filesystem::path& file) {
  auto opened = std::make_shared<File>();
  std::error_code not_regular;
  const std::uint64_t size = file_size(file, not_regular);
  if (!not_regular && size > 0 && size <= kMaxImageFileBytes)
    opened->descriptor = ::open(file.c_str(), O_RDONLY | O_CLOEXEC);
  // This also says why a file cannot be read.
  if (opened->descriptor < 0) opened->whole = read_file(file, kMaxImageFileBytes);
  Source source(opened->whole);
  if (opened->descriptor >= 0) source.size_ = size;
  source.file_ = std::move(opened);
  return source;
}

ByteSpan Source::view(std::uint64_t offset, std::size_t count) const {
  offset = std::min(offset, size_);
  count = std::min<std::uint64_t>(count, size_ - offset);
  if (memory_.size() == size_) return memory_.subspan(offset, count);
  File& file = *file_;
  if (offset < file.window_offset || offset + count > file.window_offset + file.window.size()) {
    constexpr std::size_t kLeastRead = 1 << 12;
    file.window = {};
    file.buffer.allocate(std::max(count, kLeastRead));
    file.window = {file.buffer.data(), copy(offset, {file.buffer.data(), file.buffer.size()})};
    file.window_offset = offset;
  }
  const ByteSpan rest = file.window.subspan(offset - file.window_offset);
  return rest.first(std::min(count, rest.size()));
}

std::size_t Source::copy(std::uint64_t offset, std::span<std::byte> destination) const noexcept {
  offset = std::min(offset, size_);
  const std::size_t count = std::min<std::uint64_t>(destination.size(), size_ - offset);
  if (memory_.size() == size_) {
    std::ranges::copy(memory_.subspan(offset, count), destination.begin());
    return count;
  }
  std::size_t filled = 0;
  while (filled < count) {
    const ssize_t given = pread(file_->descriptor, &destination[filled], count - filled, offset + filled);
    if (given < 0 && errno == EINTR) continue;
    if (given < 0) file_->failure = errno;
    if (given <= 0) break;
    filled += given;
  }
  return filled;
}

void Source::check() const {
  if (!file_ || file_->failure == 0) return;
  throw Error(ErrorCode::unreadable_file,
              "cannot read the file: " + std::generic_category().message(file_->failure));
}

}  // namespace thenar
