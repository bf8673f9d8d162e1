#include <gmock/gmock.h>

#include "evaluate/pairing.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace thenar {
namespace {

using test::throws;
using testing::ElementsAre;
using testing::IsEmpty;
using Lines = std::vector<std::string>;

class ManifestTest : public testing::Test {
 protected:
  Manifest read(std::string_view text) const { return Manifest::read(folder.write("list.csv", text)); }

  static Lines rows_of(const Manifest& manifest) {
    Lines rows;
    for (const auto& row : manifest.rows) rows.push_back(row.hand + '|' + row.session + '|' + row.key());
    return rows;
  }

  void add_file(const std::string& name) const {
    create_directories((folder / name).parent_path());
    folder.write(name, "");
  }

  test::ScratchFolder folder;
};

TEST_F(ManifestTest, ReadsTheSameHoweverASpreadsheetSavedIt) {
  for (const char* text : {
           "hand,session,palm_crop\nZoë,1,a b/é.png\n007,2,c.png\n",
           "\xEF\xBB\xBFHand;Session;Palm crop\r\nZoë;1;a b\\é.png\r\n007;2;c.png",
           "Study of hands, 2024\n\n,,\nHAND,SESSION,PALM-CROP,,\n,,\nZoë,1,a "
           "b/é.png,,\n\n007,2,c.png,,\n,,\n",
           "sep=;\n\"palm_crop\";\"note\";\"session\";\"hand\"\n\"a "
           "b/é.png\";\"x;\ny\";1;Zoë\nc.png;;2;007\n",
           "hand\tsession\tpalm_crop\r Zoë \t1\ta b/é.png\r007\t2\tc.png\r",
       }) {
    const Manifest manifest = read(text);
    EXPECT_THAT(rows_of(manifest), ElementsAre("Zoë|1|a b/é.png", "007|2|c.png")) << text;
    ASSERT_EQ(manifest.columns.size(), 1U);
    EXPECT_EQ(manifest.columns[0].framing, Framing::crop);
    EXPECT_EQ(manifest.path_of(manifest.rows[1], 0), folder / "c.png");
  }
}

TEST_F(ManifestTest, AStrayCellFarAlongTheHeaderDoesNotWidenEveryRow) {
  const Manifest manifest = read(",hand,,palm" + std::string(2000, ',') + "note\n7,a,,p.png\n");
  EXPECT_THAT(manifest.names, ElementsAre("hand", "palm", "note"));
  EXPECT_THAT(manifest.rows[0].cells, ElementsAre("a", "p.png", ""));
}

TEST_F(ManifestTest, PutsThePalmFirstAndKeepsAbsolutePaths) {
  const Manifest manifest = read("vein,hand,palm\n/v.png,a,p.png\n");
  EXPECT_EQ(manifest.columns[0].trait, Trait::palm);
  EXPECT_EQ(manifest.path_of(manifest.rows[0], 1), "/v.png");
  EXPECT_EQ(manifest.rows[0].key(), "p.png+/v.png");
}

TEST_F(ManifestTest, APersonJoinsHandsAndAHandWithNoneStandsAlone) {
  const Manifest manifest = read("hand,person,palm\nl,,1\nl,ann,2\nr,ann,3\nann,,4\nx,,5\n");
  std::vector<int> people;
  people.reserve(manifest.rows.size());
  for (const auto& row : manifest.rows) people.push_back(row.person_index);
  EXPECT_THAT(people, ElementsAre(0, 0, 0, 1, 2));
  EXPECT_EQ(manifest.people, 3U);
}

TEST_F(ManifestTest, NamesEachFaultWithItsLine) {
  for (const auto& fault : std::vector<std::pair<std::string, std::string>>{
           {"", "list.csv: the file is empty"},
           {"id,palm\na,1\n", "no header row"},
           {"hand,palm\n", "no rows under the header"},
           {"hand,palm,Hand\na,1,b\n", "two hand columns"},
           {"hand,palm,palm_crop\na,1,2\n", "line 1: there are columns for both palm and palm_crop"},
           {"title\n\nhand,palm\na,1\n,2\n", "line 5: the hand cell is empty"},
           {"hand,palm,vein\na,1\n", "line 2: the vein cell is empty"},
           {"hand,palm\na,Smith, J.png\n", "line 2: the row has more cells than the header"},
           {"hand,palm\na,1\nb,\"2\nc,3\n", "line 3: a quotation mark is never closed"},
           {"hand,person,palm\nleft,ann,1\nleft,bo,2\n", "line 3: the hand left belongs to the person bo"},
       }) {
    EXPECT_TRUE(throws([&] { return read(fault.first); }, ErrorCode::invalid_manifest, fault.second))
        << fault.first;
  }
}

TEST_F(ManifestTest, RefusesMoreRowsThanTheLimit) {
  std::string text = "hand,palm\n";
  for (std::size_t row = 0; row <= kMaxManifestRows; ++row) text += "a,1\n";
  EXPECT_TRUE(throws([&] { return read(text); }, ErrorCode::too_large, "250000"));
}

TEST_F(ManifestTest, AFolderListsItsPicturesByHandAndSession) {
  for (const char* name :
       {"b/2/x.JPG", "b/1/y.png", "a/z.tif", "a/Thumbs.db", "a/._z.tif", ".git/q.png", "notes.txt"})
    add_file(name);
  const Manifest manifest = Manifest::read(folder.path(), {Trait::vein, Framing::crop});
  EXPECT_THAT(rows_of(manifest), ElementsAre("a||a/z.tif", "b|1|b/1/y.png", "b|2|b/2/x.JPG"));
  EXPECT_THAT(manifest.names, ElementsAre("hand", "session", "vein_crop"));

  folder.write("manifest.csv", "hand,palm\nc,a/z.tif\n");
  EXPECT_THAT(rows_of(Manifest::read(folder.path())), ElementsAre("c||a/z.tif"));
}

TEST_F(ManifestTest, AFolderWithNoPicturesOrAStrayOneIsAFault) {
  const auto list = [&] { return Manifest::read(folder.path()); };
  EXPECT_TRUE(throws(list, ErrorCode::invalid_manifest, "neither manifest.csv nor"));
  add_file("b/1/deep/x.png");
  EXPECT_TRUE(throws(list, ErrorCode::invalid_manifest, "b/1/deep is out of place"));
  add_file("a.png");
  EXPECT_TRUE(throws(list, ErrorCode::invalid_manifest, "a.png is out of place"));
}

// Each pair as the files of its probe and of its reference.
class PairingTest : public ManifestTest {
 protected:
  void pair_up(std::string_view text, Protocol protocol, std::optional<int> enroll = {},
               std::string_view refuse = "") {
    const Manifest manifest = read("hand,session,palm\n" + std::string(text));
    const auto name = [&](std::size_t row) { return manifest.rows[row].key(); };
    std::vector<bool> refused(manifest.rows.size());
    for (std::size_t row = 0; row < refused.size(); ++row)
      refused[row] = refuse.find(name(row)) != std::string::npos;
    const Pairing pairing(manifest, assign_roles(manifest, protocol, enroll, refused), refused);
    pairs = lost = {};
    for (std::size_t probe = 0; probe < pairing.probes().size(); ++probe) {
      for (std::size_t nth = 0; nth < pairing.references_of(probe); ++nth) {
        pairs.push_back(name(pairing.probes()[probe].row()) + ':');
        for (const std::size_t row : pairing.references()[nth].rows) pairs.back() += name(row);
      }
    }
    EXPECT_EQ(pairing.pairs(), pairs.size());
    pairing.for_each_lost_genuine_pair(
        [&](auto probe, auto reference) { lost.push_back(name(probe) + ':' + name(reference)); });
  }

  Lines pairs;
  Lines lost;
};

TEST_F(PairingTest, AllPairsComparesEachPairOnceAndCountsThoseLostToRefusal) {
  pair_up("x,,a\nx,,b\nx,,c\ny,,d\n", Protocol::all_pairs, {}, "b");
  EXPECT_THAT(pairs, ElementsAre("c:a", "d:a", "d:c"));
  EXPECT_THAT(lost, ElementsAre("b:a", "c:b"));
}

TEST_F(PairingTest, TheFirstSessionIsTheLowestNumberOrElseThatOfTheTopRow) {
  pair_up("x,10,a\nx,9,b\ny,09,c\ny,11,d\n", Protocol::cross_session);
  EXPECT_THAT(pairs, ElementsAre("a:b", "a:c", "d:b", "d:c"));
  EXPECT_THAT(lost, IsEmpty());
  pair_up("x,May,a\nx,June,b\ny,May,c\n", Protocol::cross_session);
  EXPECT_THAT(pairs, ElementsAre("b:a", "b:c"));
}

TEST_F(PairingTest, EnrolmentTakesTheFirstUsableRowsOfEachHand) {
  constexpr std::string_view kRows = "x,1,a\nx,1,b\nx,1,c\nx,1,d\nx,2,e\ny,1,f\ny,2,g\n";
  pair_up(kRows, Protocol::cross_session, 2, "bf");
  EXPECT_THAT(pairs, ElementsAre("e:ac", "g:ac"));
  EXPECT_THAT(lost, ElementsAre("g:f"));
  pair_up(kRows, Protocol::all_pairs, 3);
  EXPECT_THAT(pairs, ElementsAre("d:abc", "d:fg", "e:abc", "e:fg"));
}

TEST_F(PairingTest, AProtocolThatTheRowsCannotServeIsAFault) {
  constexpr auto kFault = ErrorCode::invalid_manifest;
  EXPECT_TRUE(
      throws([&] { pair_up("x,n/a,a\nx,1,b\n", Protocol::cross_session); }, kFault, "line 2: the session"));
  EXPECT_TRUE(throws([&] { pair_up("x,1,a\nx,,b\n", Protocol::cross_session); }, kFault, "line 3"));
  EXPECT_TRUE(throws([&] { pair_up("x,1,a\nx,1,b\n", Protocol::cross_session); }, kFault, "two sessions"));
  EXPECT_TRUE(
      throws([&] { pair_up("x,1,a\nx,1,b\n", Protocol::all_pairs, 2); }, kFault, "after enrolling 2"));
  EXPECT_TRUE(throws([&] { pair_up("x,1,a\n", Protocol::all_pairs, 0); }, ErrorCode::invalid_argument));
}

}  // namespace
}  // namespace thenar
