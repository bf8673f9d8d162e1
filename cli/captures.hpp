#pragma once

#include <array>
#include <string>
#include <vector>

#include "command.hpp"
#include "thenar/template.hpp"

namespace thenar::cli {

struct CaptureFile {
  std::string file;
  Trait trait;
  Framing framing;
  bool mirrored;

  /// Throws `Error` if the file is not a picture that can be read.
  Capture read() const { return {trait, Image::read(file), framing, mirrored}; }
};

/// The files given after --palm, --vein and their -crop forms.
class CaptureArguments {
 public:
  /// Those four options, --mirrored, and then `others`.
  std::vector<Option> options(int files_each, const std::vector<Option>& others = {});

  bool any_given() const;
  /// Every file given, palms first. Throws `Error` if there is none.
  std::vector<CaptureFile> files() const;

 private:
  std::array<std::vector<std::string>, 4> files_;
  bool mirrored_ = false;
};

/// Throws `Error` for the first that cannot be read.
std::vector<Capture> read_captures(const std::vector<CaptureFile>& files);

/// Makes or loads each file's template and gives them to `use`, or else prints the first refusal. Throws
/// `Error` for the first that cannot be read.
Status with_templates(const std::vector<CaptureFile>& files, const Output& output,
                      const std::function<Status(std::span<const Template>)>& use);

}  // namespace thenar::cli
