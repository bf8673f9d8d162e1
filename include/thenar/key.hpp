#pragma once

#include <filesystem>
#include <memory>

#include "thenar/export.hpp"

namespace thenar {

/// The secret that seals biometric data on disk. Without its file, what it sealed cannot be opened again.
/// Immutable, cheap to copy, and safe to share between threads. The last copy wipes it from memory.
class THENAR_API Key {
 public:
  /// `$XDG_CONFIG_HOME/thenar/key`, or `~/.config/thenar/key`. Throws `Error` if neither variable helps.
  static std::filesystem::path default_file();

  /// Throws `Error` if the file is missing, damaged or not a key. It never makes one.
  static Key load(const std::filesystem::path& file);

  /// The same, but a missing file is first made: whole, readable by its owner only, and on the disk before
  /// this returns. Nothing is ever replaced, so processes that race here all get the same key.
  static Key load_or_create(const std::filesystem::path& file);

  /// Adds a secret to the file, on the disk before this returns, and gives the key that seals with it. The
  /// file keeps its older secrets, so it still opens all that they sealed. Back it up again.
  Key renewed() const;

  const std::filesystem::path& file() const;
  /// Whether this call made the file. Tell the user to back it up.
  bool is_new() const;

  /// For the library's own use.
  struct THENAR_INTERNAL Content;
  const Content& content() const { return *content_; }

 private:
  Key(const std::filesystem::path& file, bool is_new);

  std::shared_ptr<const Content> content_;
};

}  // namespace thenar
