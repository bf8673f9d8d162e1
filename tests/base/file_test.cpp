#include "base/file.hpp"

#include <gtest/gtest.h>

#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace thenar {
namespace {

using test::ScratchFolder;
using test::throws;

TEST(File, ReadsUpToTheLimitAndNoFurther) {
  const ScratchFolder folder;
  const auto file = folder.write("five", "12345");
  EXPECT_EQ(read_file(file, 5).size(), 5);
  EXPECT_TRUE(throws([&] { read_file(file, 4); }, ErrorCode::too_large, "five"));
}

TEST(File, AnEndlessDeviceStopsAtTheLimit) {
  EXPECT_TRUE(throws([] { read_file("/dev/zero", 1000); }, ErrorCode::too_large, "1000 bytes"));
}

TEST(File, NamesTheCauseWhenItCannotRead) {
  const ScratchFolder folder;
  EXPECT_TRUE(throws([&] { read_file(folder / "gone", 9); }, ErrorCode::unreadable_file, "No such file"));
  EXPECT_TRUE(throws([&] { read_file(folder.path(), 99999); }, ErrorCode::unreadable_file, "Is a directory"));
}

TEST(File, AnAbandonedWriteLeavesTheOldFileAndNothingElse) {
  const ScratchFolder folder;
  const auto file = folder.write("kept", "old");
  OutputFile(file).write(std::as_bytes(std::span("new")));
  EXPECT_EQ(folder.read("kept"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(File, ACommittedWriteGoesThroughALink) {
  const ScratchFolder folder;
  create_symlink(folder.write("target", "old"), folder / "link");
  OutputFile output(folder / "link");
  output.write(std::as_bytes(std::span(std::string_view("new"))));
  output.commit();
  EXPECT_EQ(folder.read("target"), "new");
}

TEST(File, OfTwoNewFilesWithOneNameTheFirstToCommitStays) {
  const ScratchFolder folder;
  {
    OutputFile first(folder / "name");
    OutputFile second(folder / "name");
    first.write(std::as_bytes(std::span(std::string_view("first"))));
    EXPECT_TRUE(first.commit_if_new());
    EXPECT_FALSE(second.commit_if_new());
  }
  EXPECT_EQ(folder.read("name"), "first");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(File, AFullDiskIsAnError) {
  EXPECT_TRUE(throws([] { OutputFile("/dev/full").write(std::as_bytes(std::span("x"))); },
                     ErrorCode::unwritable_file, "No space"));
}

}  // namespace
}  // namespace thenar
