#include "gallery_arguments.hpp"

#include <fmt/format.h>

namespace thenar::cli {
namespace {

std::string or_default(const std::string& location) {
  return location.empty() ? Gallery::default_location() : location;
}

}  // namespace

Option key_file_option(std::string& file) {
  return {.name = "--key-file",
          .value = &file,
          .help = "The key that seals biometric data (default: thenar/key in the XDG config folder)",
          .type_name = "FILE",
          .variable = "THENAR_KEY_FILE"};
}

std::filesystem::path key_file_or_default(const std::string& file) {
  return file.empty() ? Key::default_file() : std::filesystem::path(file);
}

Option GalleryArguments::location_option() {
  return {.name = "--gallery",
          .value = &location,
          .help = "A file, or a postgresql:// URL (default: thenar/gallery.db in the XDG data folder)",
          .type_name = "FILE|URL",
          .variable = "THENAR_GALLERY"};
}

std::vector<Option> GalleryArguments::options_after(std::vector<Option> others) {
  others.insert(others.end(), {location_option(), key_file_option(key_file)});
  return others;
}

Gallery GalleryArguments::open() const {
  return Gallery::open(or_default(location), key_file_or_default(key_file));
}

Gallery GalleryArguments::open_or_create() const {
  Gallery gallery = Gallery::open_or_create(or_default(location), key_file_or_default(key_file));
  if (const Key key = gallery.key(); key.is_new()) {
    fmt::print(stderr,
               "thenar: made the key {}. Back it up, apart from the gallery: without it the gallery cannot "
               "be opened.\n",
               printable(key.file().string()));
  }
  return gallery;
}

std::string as_text(const Person& person) {
  std::vector<std::string> parts;
  for (const auto [palms, veins] : person.hands) {
    const std::string palm = counted(palms, "palm sample", "palm samples");
    const std::string vein = counted(veins, "vein sample", "vein samples");
    parts.push_back(fmt::format("{}{}", parts.empty() ? "" : "other hand: ",
                                palms == 0   ? vein
                                : veins == 0 ? palm
                                             : fmt::format("{}, {}", palm, vein)));
  }
  if (person.waived) parts.push_back(fmt::format("{} waived", name_of(*person.waived)));
  return parts.empty() ? "damaged" : fmt::to_string(fmt::join(parts, "; "));
}

}  // namespace thenar::cli
