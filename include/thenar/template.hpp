#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "thenar/capture.hpp"
#include "thenar/export.hpp"
#include "thenar/result.hpp"

namespace thenar {

/// What is kept of a capture: its region and the code derived from it, under 12 KB in all.
/// Immutable, cheap to copy, and safe to share between threads. It is biometric data, and is not encrypted.
class THENAR_API Template {
 public:
  /// Refuses a capture that shows no usable hand.
  static Result<Template> from(const Capture& capture);

  /// From a file that holds a picture or a saved template. Throws `Error` as `Image::read` and `load` do,
  /// and if a saved template is of the other trait. `framing` and `mirrored` apply to pictures only.
  static Result<Template> from_file(const std::filesystem::path& file, Trait trait,
                                    Framing framing = Framing::hand, bool mirrored = false);

  /// Opens what this or any earlier release saved. Throws `Error` if it is damaged or of a newer format.
  static Template load(const std::filesystem::path& file);
  /// The same from the result of `to_bytes`. Messages call it `name`.
  static Template from_bytes(std::span<const std::byte> bytes, std::string_view name = "template");

  /// Writes the file whole or not at all, readable by its owner only. Throws `Error` on failure.
  void save(const std::filesystem::path& file) const;
  std::vector<std::byte> to_bytes() const;

  Trait trait() const;

  /// For the library's own use.
  struct THENAR_INTERNAL Content;
  const Content& content() const { return *content_; }

 private:
  explicit Template(const Content& content);

  std::shared_ptr<const Content> content_;
};

}  // namespace thenar
