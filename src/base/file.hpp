#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace thenar {

/// The whole of a file or pipe. Throws `Error` if it cannot be read or holds more than `max_bytes`.
std::vector<std::byte> read_file(const std::filesystem::path& file, std::size_t max_bytes);

/// Whether nothing has this name, as opposed to something that cannot be reached.
bool is_missing(const std::filesystem::path& file);

/// Makes a folder and those above it, if they are missing. Throws `Error` on failure.
void make_folder(const std::filesystem::path& folder);
/// The same, and gives the names of what the folder already holds.
std::vector<std::string> make_and_list_folder(const std::filesystem::path& folder);
/// Makes the folder of a file: for its owner only, and on the disk when this returns.
void make_private_folder_for(const std::filesystem::path& file);

/// Throws `Error` if the file is there and cannot be removed.
void remove_file(const std::filesystem::path& file);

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
  /// For a library that writes the file by name. It must close it before the commit.
  const std::filesystem::path& draft() const { return draft_; }
  /// Takes the owner and the permissions of the file that it is to replace.
  void inherit_access();
  /// Waits until what was written is on the disk, as the commit then will for the name. Call it for data that
  /// cannot be made again.
  void sync();
  void commit();
  /// Syncs and commits, unless the name is taken. Then it gives false, and changes nothing.
  bool commit_if_new();

 private:
  void close_draft();
  [[noreturn]] void fail() const;

  std::filesystem::path destination_;
  std::filesystem::path draft_;  // Empty when there is nothing to rename or remove.
  int descriptor_ = -1;
  bool synced_ = false;
};

}  // namespace thenar
