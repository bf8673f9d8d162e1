#pragma once

#include <gtest/gtest.h>

#include "gallery/made_up_hands.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"
#include "thenar/gallery_upkeep.hpp"

namespace thenar::test {

/// A place for a gallery and its key, neither of which is made until it is asked for.
class ScratchGallery : public testing::Test {
 public:
  /// If set, it gives each test an empty database in place of the file. See tests/postgres/CMakeLists.txt.
  static inline std::string (*empty_database)() = nullptr;

 protected:
  Gallery create() const { return Gallery::open_or_create(file, key_file); }
  Gallery open() const { return Gallery::open(file, key_file); }

  /// With the palm of hand n enrolled as "n", for each n below `people`.
  Gallery create_with(int people) const {
    Gallery gallery = create();
    for (int n = 0; n < people; ++n) EXPECT_TRUE(gallery.enroll(std::to_string(n), palm(n)));
    return gallery;
  }

  ScratchFolder folder;
  std::string file = empty_database != nullptr ? empty_database() : (folder / "data/gallery.db").string();
  std::filesystem::path key_file = folder / "keys/key";
};

/// "enrolled", or the name of the refusal.
inline std::string outcome_of(const Result<Enrollment>& result) {
  return result ? "enrolled" : std::string(name_of(result.refusal().reason));
}

inline std::vector<std::string> ids_in(const Gallery& gallery) {
  std::vector<std::string> ids;
  for (const Person& person : gallery.list()) ids.push_back(person.id);
  return ids;
}

}  // namespace thenar::test
