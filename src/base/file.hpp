#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

namespace thenar {

/// The whole of a file or pipe. Throws `Error` if it cannot be read or holds more than `max_bytes`.
std::vector<std::byte> read_file(const std::filesystem::path& file, std::size_t max_bytes);

/// Makes a folder and those above it, if they are missing. Throws `Error` on failure.
void make_folder(const std::filesystem::path& folder);

/// A file that appears whole or not at all: it is written beside its destination and renamed by `commit`.
/// A destination that is a pipe or a device is written directly. Every failure throws `Error`.
class OutputFile {
 public:
  enum class Readers { owner, anyone };

  explicit OutputFile(std::filesystem::path destination, Readers readers = Readers::anyone);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::span<const std::byte> bytes);
  /// Waits until what was written is on the disk. Call before `commit` for data that cannot be made again.
  void sync();
  void commit();

 private:
  [[noreturn]] void fail() const;

  std::filesystem::path destination_;
  std::filesystem::path draft_;  // Empty when there is nothing to rename or remove.
  int descriptor_ = -1;
};

}  // namespace thenar
