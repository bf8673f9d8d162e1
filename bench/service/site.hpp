#pragma once

#include <fstream>

#include "support/server.hpp"
#include "thenar/access.hpp"

namespace thenar::bench {

inline Template template_of(const test::FormField& picture) {
  const Image image = Image::decode(std::as_bytes(std::span(picture.value)));
  return *Template::from({Trait::palm, image, picture.name == "palm" ? Framing::hand : Framing::crop});
}

/// A scratch gallery. Made-up hand n is enrolled as "n", and the first of two pictures of a palm as
/// "pictured".
struct Site {
  static constexpr std::uint32_t kPeople = 200;

  Site(const test::FormField& enrolled, test::FormField second) : probe(std::move(second)) {
    for (std::uint32_t hand = 0; hand < kPeople; ++hand)
      *gallery.enroll(std::to_string(hand), std::array{template_of(test::crop_field({hand}))});
    *gallery.enroll("pictured", std::array{template_of(enrolled)});
  }

  std::string new_token(const std::string& name, Role role) {
    return Access(gallery).create_token({}, name, role).secret;
  }

  test::FormField probe;
  test::ScratchFolder folder;
  std::string file = folder / "gallery.db";
  std::filesystem::path key_file = folder / "key";
  Gallery gallery = Gallery::open_or_create(file, key_file);
};

void race_service(Site& site);
/// False if any answer was wrong.
bool load_service(Site& site, int requests);

}  // namespace thenar::bench
