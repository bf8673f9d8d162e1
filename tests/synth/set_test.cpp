#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <opencv2/core.hpp>

#include "image/picture.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"
#include "thenar/synth.hpp"

namespace thenar {
namespace {

namespace fs = std::filesystem;
using test::ScratchFolder;
using test::throws;

constexpr SyntheticSet kOneRow{.hands = 1, .captures = 1};
constexpr std::string_view kFirstPalm = "synthetic-00000L-00-palm.jpg";
constexpr std::string_view kFirstVein = "synthetic-00000L-00-vein.png";

std::ptrdiff_t files_in(const fs::path& folder) { return std::distance(fs::directory_iterator(folder), {}); }

testing::AssertionResult is_refused(const fs::path& folder) {
  return throws([&] { return write_synthetic_set(folder, kOneRow); }, ErrorCode::unwritable_file,
                folder.string());
}

TEST(SyntheticSet, ListsEveryCaptureWithTheLargerHalfInTheFirstSession) {
  const ScratchFolder folder;
  EXPECT_EQ(write_synthetic_set(folder / "new/set", {.hands = 2, .captures = 3}),
            folder / "new/set/manifest.csv");
  EXPECT_EQ(folder.read("new/set/manifest.csv"),
            "hand,person,session,palm,vein\n"
            "00000L,00000,1,synthetic-00000L-00-palm.jpg,synthetic-00000L-00-vein.png\n"
            "00000L,00000,1,synthetic-00000L-01-palm.jpg,synthetic-00000L-01-vein.png\n"
            "00000L,00000,2,synthetic-00000L-02-palm.jpg,synthetic-00000L-02-vein.png\n"
            "00000R,00000,1,synthetic-00000R-00-palm.jpg,synthetic-00000R-00-vein.png\n"
            "00000R,00000,1,synthetic-00000R-01-palm.jpg,synthetic-00000R-01-vein.png\n"
            "00000R,00000,2,synthetic-00000R-02-palm.jpg,synthetic-00000R-02-vein.png\n");
  EXPECT_EQ(files_in(folder / "new/set"), 13);
}

TEST(SyntheticSet, HoldsThePicturesThatSynthesizeDraws) {
  for (const SyntheticView view : {SyntheticView::thermal, SyntheticView::fist}) {
    const ScratchFolder folder;
    write_synthetic_set(folder.path(),
                        {.hands = 1, .captures = 1, .seed = 9, .fists = view == SyntheticView::fist});
    EXPECT_EQ(Image::read(folder / kFirstPalm).width(), 800);
    const Image read = Image::read(folder / kFirstVein);
    const Image drawn = synthesize({.seed = 9, .view = view});
    EXPECT_EQ(cv::norm(read.picture().luma(1).pixels, drawn.picture().luma(1).pixels, cv::NORM_INF), 0);
  }
}

TEST(SyntheticSet, ReportsEachRowInOrderBeforeTheManifestExists) {
  const ScratchFolder folder;
  std::vector<std::size_t> reports;
  write_synthetic_set(folder.path(), {.hands = 4, .captures = 1}, [&](std::size_t done, std::size_t total) {
    reports.push_back(done);
    EXPECT_EQ(total, 4);
    EXPECT_FALSE(fs::exists(folder / "manifest.csv"));
  });
  EXPECT_THAT(reports, testing::ElementsAre(1, 2, 3, 4));
}

TEST(SyntheticSet, RefusesCountsOutOfRangeBeforeMakingTheFolder) {
  const ScratchFolder folder;
  const auto refused = [&](const SyntheticSet& set, std::string_view words) {
    return throws([&] { return write_synthetic_set(folder / "set", set); }, ErrorCode::invalid_argument,
                  words);
  };
  EXPECT_TRUE(refused({.hands = 0}, "hands must be from 1 to 100000"));
  EXPECT_TRUE(refused({.hands = 100'001}, "not 100001"));
  EXPECT_TRUE(refused({.captures = -1}, "captures must be from 1 to 100"));
  EXPECT_TRUE(refused({.captures = 101}, "not 101"));
  EXPECT_EQ(files_in(folder.path()), 0);
}

TEST(SyntheticSet, ReplacesAnEarlierSetAndKeepsWhatWasPutBesideIt) {
  const ScratchFolder folder;
  write_synthetic_set(folder.path(), {.hands = 1, .captures = 1, .seed = 1});
  const std::string before = folder.read(kFirstVein);
  folder.write("scores.csv", "kept");
  write_synthetic_set(folder.path(), kOneRow);
  EXPECT_TRUE(folder.read(kFirstVein) != before);
  EXPECT_EQ(folder.read("scores.csv"), "kept");
}

TEST(SyntheticSet, FillsAFolderThatAnInterruptedRunLeft) {
  const ScratchFolder folder;
  folder.write(kFirstPalm, "from the earlier run");
  folder.write(".thenar-0123abcd.part", "half a picture");
  EXPECT_TRUE(fs::exists(write_synthetic_set(folder.path(), kOneRow)));
}

TEST(SyntheticSet, LeavesAFolderInOtherUseAlone) {
  const ScratchFolder folder;
  const fs::path file = folder.write("holiday.jpg", "precious");
  EXPECT_TRUE(is_refused(folder.path()));
  EXPECT_TRUE(is_refused(file));
  EXPECT_EQ(files_in(folder.path()), 1);
}

TEST(SyntheticSet, LeavesARealManifestWithTheSameColumnsAlone) {
  const ScratchFolder folder;
  const std::string manifest = "hand,person,session,palm,vein\nada-left,ada,1,a.jpg,b.png\n";
  folder.write("manifest.csv", manifest);
  EXPECT_TRUE(is_refused(folder.path()));
  EXPECT_EQ(folder.read("manifest.csv"), manifest);
}

TEST(SyntheticSet, AFailedWriteLeavesNoManifest) {
  const ScratchFolder folder;
  write_synthetic_set(folder.path(), kOneRow);
  fs::remove(folder / kFirstVein);
  fs::create_directory(folder / kFirstVein);
  EXPECT_TRUE(is_refused(folder.path()));
  EXPECT_FALSE(fs::exists(folder / "manifest.csv"));
}

}  // namespace
}  // namespace thenar
