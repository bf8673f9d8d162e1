#pragma once

#include "command.hpp"
#include "thenar/gallery.hpp"

namespace thenar::cli {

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

/// Such as "1 person" or "2 people".
std::string counted(std::size_t count, std::string_view one, std::string_view many);

}  // namespace thenar::cli
