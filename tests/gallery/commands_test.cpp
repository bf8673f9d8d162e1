#include <gmock/gmock.h>

#include "gallery/scratch_gallery.hpp"
#include "support/program.hpp"

namespace thenar::test {
namespace {

using testing::HasSubstr;

class GalleryCommands : public ScratchGallery {
 protected:
  std::string saved(std::uint32_t hand, std::uint32_t capture = 0, Trait trait = Trait::palm) const {
    const std::string path = folder / (std::string(name_of(trait)) + std::to_string(100 * hand + capture));
    made_up({hand, capture, trait}).save(path);
    return path;
  }

  ProgramRun run(int expected_status, std::vector<std::string> arguments) const {
    arguments.insert(arguments.end(), {"--json", "--gallery", file, "--key-file", key_file});
    const ProgramRun ran = run_program(arguments);
    EXPECT_EQ(ran.status, expected_status) << testing::PrintToString(arguments) << ran.output;
    return ran;
  }
};

TEST_F(GalleryCommands, EnrolVerifyIdentifyAndRemove) {
  EXPECT_THAT(run(0, {"enroll", "list", "--palm", saved(1), saved(1, 1)}).errors, HasSubstr("Back it up"));
  EXPECT_EQ(run(0, {"enroll", "Zoë \"Z\"", "--palm", saved(2), "--vein", saved(2, 0, Trait::vein)}).errors,
            "");
  EXPECT_EQ(run(3, {"enroll", "c", "--palm", saved(1, 2)}).json()["refusal"]["reason"], "duplicate");
  EXPECT_EQ(run(3, {"enroll", "list", "--palm", saved(3)}).json()["refusal"]["reason"], "different_hand");
  EXPECT_EQ(run(0, {"enroll", "list", "--other-hand", "--palm", saved(3)}).json()["hands"].size(), 2);

  EXPECT_GT(run(0, {"verify", "list", "--palm", saved(1, 2)}).json()["scores"]["palm"], 6);
  EXPECT_EQ(run(1, {"verify", "list", "--palm", saved(2, 1), "--fmr", "1e-8"}).json()["threshold"], 8);
  EXPECT_EQ(run(2, {"verify", "c", "--palm", saved(1)}).json()["error"]["code"], "unknown_id");
  EXPECT_EQ(run(2, {"verify", "Zoë \"Z\"", "--palm", saved(2, 1)}).json()["error"]["code"], "trait_mismatch");
  EXPECT_EQ(run(1, {"identify", "--palm", saved(2, 1)}).json()["candidates"][0]["missing"], "vein");
  run(0, {"gallery", "waive", "Zoë \"Z\"", "vein"});
  EXPECT_EQ(run(0, {"identify", "--palm", saved(2, 1)}).json()["match"], "Zoë \"Z\"");
  run(2, {"identify", "--palm", saved(2, 1), "--top", "-1"});

  run(0, {"gallery", "remove", "list"});
  EXPECT_TRUE(run(1, {"identify", "--palm", saved(1, 2)}).json()["match"].is_null());
  EXPECT_EQ(run(0, {"gallery", "list"}).json()["people"].size(), 1);
}

TEST_F(GalleryCommands, OnlyAnEnrolmentThatCanStartMakesAGalleryOrAKey) {
  for (const char* command : {"list", "duplicates", "check", "rekey", "upgrade"})
    EXPECT_EQ(run(2, {"gallery", command}).json()["error"]["code"], "no_gallery");
  run(2, {"gallery"});
  run(2, {"verify", "a", "--palm", saved(1)});
  run(2, {"identify", "--palm", saved(1)});
  run(2, {"enroll", "--palm", saved(1)});
  run(2, {"enroll", "a\tb", "--palm", saved(1)});
  run(2, {"enroll", "a", "--palm", folder / "missing.jpg"});
  run(2, {"enroll", "--manifest", folder.write("list.csv", "hand,palm\na,missing.jpg\n")});
  EXPECT_FALSE(exists(folder / "data") || exists(folder / "keys"));
}

TEST_F(GalleryCommands, LoadInBulkAndLookAfterTheGallery) {
  const std::string manifest =
      folder.write("list.csv", "hand,palm\na," + saved(1) + "\nb," + saved(1, 1) + "\n");
  run(2, {"enroll", "--manifest", manifest, "--replace"});
  EXPECT_EQ(run(3, {"enroll", "--manifest", manifest}).json()["refused"][0]["line"], 3);
  EXPECT_EQ(run(0, {"enroll", "--manifest", manifest, "--allow-duplicate"}).json()["added"], 1);
  EXPECT_EQ(run(0, {"gallery", "duplicates"}).json()["duplicates"][0]["other_id"], "b");
  run(0, {"gallery", "backup", folder / "backup.db"});
  run(2, {"gallery", "copy", folder / "backup.db"});
  run(0, {"gallery", "rekey"});
  EXPECT_EQ(run(0, {"gallery", "check"}).json()["people"], 2);

  std::string bytes = folder.read("data/gallery.db");
  bytes[bytes.size() - 100] ^= 1;
  folder.write("data/gallery.db", bytes);
  EXPECT_EQ(run(2, {"gallery", "check"}).json()["damaged"].size(), 1);
}

}  // namespace
}  // namespace thenar::test
