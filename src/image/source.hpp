#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "base/bytes.hpp"

namespace thenar {

/// The bytes of a picture, in memory or on a disk, so that a decoder holds only those that it is working on.
/// Copies share one file, and are for one thread at a time.
class Source {
 public:
  /// Refers to `bytes`.
  Source(ByteSpan bytes) : memory_(bytes), size_(bytes.size()) {}
  /// A pipe is read whole. Throws `Error` if the file cannot be read, or is over `kMaxImageFileBytes`.
  static Source open(const std::filesystem::path& file);

  std::uint64_t size() const { return size_; }

  // Each of these gives fewer bytes than were asked for if the file ends early or its disk fails.

  /// Valid until the next call.
  ByteSpan view(std::uint64_t offset, std::size_t count) const;
  /// Returns how many bytes it wrote.
  std::size_t copy(std::uint64_t offset, std::span<std::byte> destination) const noexcept;

  /// Throws `Error` if the disk has failed.
  void check() const;

 private:
  struct File;

  ByteSpan memory_;
  std::uint64_t size_;
  std::shared_ptr<File> file_;
};

}  // namespace thenar
