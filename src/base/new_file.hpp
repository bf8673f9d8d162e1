#pragma once

#include <filesystem>

namespace thenar {

/// Whether nothing has this name, as opposed to something that cannot be reached.
bool is_missing(const std::filesystem::path& file);

/// A file that must outlast a power cut. It is written under a hidden
/// name beside its destination. Every failure throws `Error`.
class NewFile {
 public:
  /// Makes the draft, empty, and any missing folders above it, all for their owner only.
  explicit NewFile(std::filesystem::path destination);
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;
  ~NewFile();

  const std::filesystem::path& draft() const { return draft_; }

  /// Puts the draft on the disk under its final name. False, with nothing changed, if that name is taken.
  bool publish();
  /// Puts it there instead of an existing file, with that file's owner and permissions.
  void replace();

 private:
  std::filesystem::path destination_;
  std::filesystem::path draft_;
};

}  // namespace thenar
