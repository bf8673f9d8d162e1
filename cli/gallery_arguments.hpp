#pragma once

#include "command.hpp"
#include "thenar/gallery.hpp"

namespace thenar::cli {

Option key_file_option(std::string& file);
/// What --key-file gave, or else the default.
std::filesystem::path key_file_or_default(const std::string& file);

/// --gallery and --key-file.
struct GalleryArguments {
  Option location_option();
  /// `others`, and then those two.
  std::vector<Option> options_after(std::vector<Option> others = {});

  Gallery open() const;
  /// If that makes a key, it tells the user to back it up.
  Gallery open_or_create() const;

  std::string location;
  std::string key_file;
};

/// What is held, without the id.
std::string as_text(const Person& person);

}  // namespace thenar::cli
