#include <gmock/gmock.h>

#include <bit>
#include <map>
#include <thread>

#include "elastic/sketch.hpp"
#include "gallery/cohort.hpp"
#include "gallery/content.hpp"
#include "gallery/scratch_gallery.hpp"
#include "gallery/shelf.hpp"
#include "support/simd_targets.hpp"
#include "thenar/compare.hpp"

namespace thenar::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using GalleryRules = ScratchGallery;

TEST(Ids, AreUpTo200BytesOfUtf8WithoutControlCharacters) {
  for (const std::string& id : {std::string("a"), std::string("Zoë '\";-- 李 🖐"), std::string(200, 'x')})
    EXPECT_NO_THROW(check_id(id));
  for (const std::string& id :
       std::vector<std::string>{"", std::string(201, 'x'), std::string("a\0b", 3), "a\n", "\x7F", "\xC2\x85",
                                "Zo\xEB", "\xC0\xAF", "\xED\xA0\x80", "\xE6\x9D"}) {
    EXPECT_TRUE(throws([&] { check_id(id); }, ErrorCode::invalid_argument)) << id;
  }
}

TEST(IdentificationThreshold, GrowsWithTheGalleryAndIsNeverLooserThanVerify) {
  EXPECT_EQ(identification_threshold(0).value, 6);
  EXPECT_EQ(identification_threshold(400).value, 6);
  EXPECT_EQ(identification_threshold(10'000).value, 7);
  EXPECT_EQ(identification_threshold(20'000).value, 7.302);  // log10(2e7) = 7.30103
  EXPECT_EQ(identification_threshold(1'000'000).value, 9);
  EXPECT_EQ(identification_threshold(10, 0.1).value, 4);
  EXPECT_EQ(identification_threshold(10'000, 1e-12).value, 12);
}

TEST_F(GalleryRules, RecognisesWhoIsEnrolledAndNobodyElse) {
  const Gallery gallery = create_with(5);
  EXPECT_TRUE(gallery.verify("3", palm(3, 1)).match);
  EXPECT_FALSE(gallery.verify("2", palm(3, 1)).match);
  EXPECT_TRUE(throws([&] { return gallery.verify("9", palm(9)); }, ErrorCode::unknown_id, "\"9\""));

  const Identification found = gallery.identify(palm(3, 1), {.top = 3});
  EXPECT_EQ(found.match, "3");
  ASSERT_EQ(found.candidates.size(), 3);
  for (const Candidate& candidate : found.candidates)
    EXPECT_EQ(candidate.score, gallery.verify(candidate.id, palm(3, 1)).score);
  EXPECT_EQ(gallery.identify(palm(9)).match, std::nullopt);
  EXPECT_THAT(gallery.identify(vein(3)).candidates, IsEmpty());
  EXPECT_TRUE(throws([&] { return gallery.identify(palm(3), {.top = 0}); }, ErrorCode::invalid_argument));
  EXPECT_TRUE(
      throws([&] { return gallery.identify(joined(palm(3), palm(4))); }, ErrorCode::invalid_argument));
}

TEST_F(GalleryRules, RefusesSamplesThatDoNotMatchEachOther) {
  Gallery gallery = create();
  EXPECT_EQ(outcome_of(gallery.enroll("a", joined(joined(palm(1), palm(1, 1)), palm(2)))),
            "inconsistent_samples");
  EXPECT_EQ(outcome_of(gallery.enroll("a", joined(both(1), vein(2)))), "inconsistent_samples");
  EXPECT_THAT(gallery.list(), IsEmpty());
}

TEST_F(GalleryRules, RefusesAHandUnderASecondIdUnlessOverruled) {
  Gallery gallery = create();
  ASSERT_TRUE(gallery.enroll("a", both(1)));
  EXPECT_EQ(outcome_of(gallery.enroll("b", palm(1, 1))), "duplicate");
  EXPECT_EQ(outcome_of(gallery.enroll("b", joined(palm(2), vein(1, 1)))), "duplicate");
  EXPECT_EQ(outcome_of(gallery.enroll("b", palm(1, 1), {EnrollAs::replacement})), "duplicate");
  ASSERT_TRUE(gallery.enroll("c", palm(3)));
  EXPECT_THAT(find_duplicates(gallery), IsEmpty());

  ASSERT_TRUE(gallery.enroll("b", palm(1, 1), {.allow_duplicate = true}));
  const auto pairs = find_duplicates(gallery);
  ASSERT_EQ(pairs.size(), 1);
  EXPECT_EQ(pairs[0].id + pairs[0].other_id, "ab");
  EXPECT_TRUE(gallery.verify("b", palm(1, 2)).match);
}

TEST_F(GalleryRules, ADifferentHandNeedsToBeTheOtherHandOrAReplacement) {
  Gallery gallery = create_with(1);
  EXPECT_EQ(outcome_of(gallery.enroll("0", palm(1))), "different_hand");
  EXPECT_EQ(outcome_of(gallery.enroll("0", vein(1))), "different_hand");
  EXPECT_EQ(gallery.enroll("0", palm(1), {EnrollAs::other_hand})->person.hands.size(), 2);
  EXPECT_EQ(outcome_of(gallery.enroll("0", palm(2), {EnrollAs::other_hand})), "different_hand");
  EXPECT_EQ(gallery.enroll("0", palm(1, 1))->person.hands[1].palms, 2);
  EXPECT_TRUE(gallery.verify("0", palm(0, 2)).match);
  EXPECT_TRUE(gallery.verify("0", palm(1, 2)).match);

  ASSERT_TRUE(gallery.enroll("0", palm(2), {EnrollAs::replacement}));
  EXPECT_FALSE(gallery.verify("0", palm(0, 2)).match);
  EXPECT_EQ(gallery.identify(palm(1, 2)).match, std::nullopt);
  EXPECT_EQ(gallery.identify(palm(2, 2)).match, "0");
}

TEST_F(GalleryRules, HoldsEachSampleOnceAndOnlySoMany) {
  Gallery gallery = create();
  std::vector<Template> samples;
  samples.reserve(kMaxSamples);
  for (std::uint32_t capture = 0; capture < kMaxSamples; ++capture) samples.push_back(made_up({1, capture}));
  EXPECT_EQ(outcome_of(gallery.enroll("a", joined(samples, palm(1, 99)))), "too_many_samples");
  EXPECT_EQ(gallery.enroll("a", joined(samples, palm(1)))->added, kMaxSamples);
  EXPECT_EQ(gallery.enroll("a", palm(1))->added, 0);
  EXPECT_EQ(outcome_of(gallery.enroll("a", palm(1, 99))), "too_many_samples");
}

TEST_F(GalleryRules, SomeoneWithBothTraitsMustPresentBothUnlessOneIsWaived) {
  Gallery gallery = create();
  ASSERT_TRUE(gallery.enroll("a", both(1)));
  EXPECT_TRUE(throws([&] { return gallery.verify("a", palm(1, 1)); }, ErrorCode::trait_mismatch, "vein"));
  const Identification partial = gallery.identify(palm(1, 1));
  EXPECT_EQ(partial.match, std::nullopt);
  EXPECT_EQ(partial.candidates.at(0).missing, Trait::vein);
  EXPECT_FALSE(gallery.verify("a", joined(palm(1, 1), vein(2))).match);
  EXPECT_EQ(gallery.identify(both(1, 1)).match, "a");
  EXPECT_EQ(outcome_of(gallery.enroll("a", palm(2), {EnrollAs::other_hand})), "different_hand");
  EXPECT_EQ(outcome_of(gallery.enroll("a", joined(palm(1, 1), vein(2)))), "different_hand");

  gallery.waive("a", Trait::vein);
  EXPECT_EQ(gallery.identify(palm(1, 1)).match, "a");
  EXPECT_TRUE(gallery.verify("a", joined(palm(1, 1), vein(2))).match);
  EXPECT_TRUE(throws([&] { return gallery.verify("a", vein(1, 1)); }, ErrorCode::trait_mismatch, "palm"));
  ASSERT_TRUE(gallery.enroll("a", palm(2), {EnrollAs::other_hand}));

  gallery.waive("a", std::nullopt);
  EXPECT_EQ(gallery.identify(palm(1, 1)).match, std::nullopt);
  EXPECT_FALSE(gallery.verify("a", both(2, 1)).match) << "the hand without veins must not be a way round";
  ASSERT_TRUE(gallery.enroll("b", palm(3)));
  EXPECT_TRUE(throws([&] { return gallery.waive("b", Trait::palm); }, ErrorCode::trait_mismatch));
}

TEST_F(GalleryRules, APatternOnTheSensorLetsNoStrangerIn) {
  const auto through_sensor = [](std::uint32_t hand, std::uint32_t capture) {
    return std::vector{made_up({hand, capture, Trait::palm, 1.0})};
  };
  Gallery gallery = create();
  for (int hand = 0; hand < 20; ++hand)
    ASSERT_TRUE(gallery.enroll(std::to_string(hand), through_sensor(hand, 0), {.allow_duplicate = hand < 5}));
  for (int hand = 0; hand < 20; ++hand) {
    const auto stranger = through_sensor(100 + hand, 0);
    ASSERT_TRUE(compare(through_sensor(hand, 0), stranger).match)
        << "the pattern is too faint to test anything";
    EXPECT_FALSE(gallery.verify(std::to_string(hand), stranger).match);
    EXPECT_EQ(gallery.identify(stranger).match, std::nullopt);
    EXPECT_EQ(gallery.identify(through_sensor(hand, 9)).match, std::to_string(hand));
  }
}

TEST(Cohort, NeverRaisesAScoreAndIgnoresOneLookAlike) {
  EXPECT_EQ(gallery::discounted({8}, {}).value, 8);
  EXPECT_EQ(gallery::discounted({8}, {{0}, {0}, {0}, {0}}).value, 8);
  EXPECT_EQ(gallery::discounted({8}, {{50}}).value, 8);
  EXPECT_EQ(gallery::discounted({8}, {{0}, {50}, {0}, {0}}).value, 8);
  EXPECT_EQ(gallery::discounted({8}, {{8}, {8}, {8}, {8}}).value, 0);
}

TEST_F(GalleryRules, ListsInPages) {
  const Gallery gallery = create_with(4);
  const auto page = gallery.list("0", 2);
  ASSERT_EQ(page.size(), 2);
  EXPECT_EQ(page[0].id + page[1].id, "12");
}

TEST_F(GalleryRules, ASearchUnderWayKeepsItsPeopleAndHoldsUpNoEnrolment) {
  Gallery gallery = create_with(15);
  const auto moment = gallery.content().index.catch_up(gallery.content().vault.read().view);
  std::thread([&] {
    for (int n = 15; n < 18; ++n) EXPECT_TRUE(gallery.enroll(std::to_string(n), palm(n)));
    EXPECT_EQ(gallery.load(), 18);
  }).join();
  EXPECT_EQ(moment.people(), 15);
  const gallery::Effort by_sketches = {.comparisons = 0, .as_if_holding = 40'000};
  const auto hits = moment.search(Probe(made_up({14, 1})), 99, by_sketches);
  ASSERT_EQ(hits.size(), 15);
  EXPECT_EQ(hits[0].id, "14");
}

// More people than are read at once, so that reading, unsealing and visiting overlap.
TEST_F(GalleryRules, LoadsListsChecksCopiesAndRekeysInBatches) {
  Gallery gallery = create();
  {
    const auto session = gallery.content().vault.write();
    gallery::Record person{.samples = {gallery::Sample::of(made_up({1}), 0)}, .templates = palm(1)};
    for (int n = 0; n < 520; ++n) {
      person.id = std::to_string(n);
      session.rows->put(session.view.sealer().seal(person));
    }
    session.rows->commit();
  }
  ASSERT_TRUE(gallery.enroll("last", palm(2)));
  rekey(gallery);
  const GalleryCheck copied = copy(gallery, folder / "copy.db");
  EXPECT_TRUE(copied.is_sound());
  EXPECT_EQ(copied.people, 521);
  EXPECT_EQ(gallery.list("1", 2, "19").at(1).id, "19");
  const Identification found = open().identify(palm(2, 1), {.top = 1});
  EXPECT_EQ(found.people, 521);
  EXPECT_EQ(found.candidates.at(0).id, "last");
}

// Two handles take turns, as two processes would, so each must also catch up with the other.
TEST_F(GalleryRules, RandomOperationsAgreeWithAPlainModel) {
  std::array handles = {create(), open()};
  std::map<std::string, std::vector<std::uint32_t>> hands_of;
  const auto owner_of = [&](std::uint32_t hand) -> std::optional<std::string> {
    for (const auto& [id, hands] : hands_of)
      if (std::ranges::count(hands, hand) > 0) return id;
    return std::nullopt;
  };
  std::mt19937 dice(1);
  for (std::uint32_t step = 0; step < 300; ++step) {
    Gallery& gallery = handles[dice() % 2];
    const std::string id = std::to_string(dice() % 5);
    const std::uint32_t hand = dice() % 9;
    const auto owner = owner_of(hand);
    const auto sample = palm(hand, step);
    const auto operation = dice() % 6;
    SCOPED_TRACE(testing::Message() << "step " << step << ", operation " << operation);
    if (operation < 3) {
      const auto as = static_cast<EnrollAs>(operation);
      auto hands =
          as == EnrollAs::replacement || !hands_of.contains(id) ? std::vector<std::uint32_t>() : hands_of[id];
      const bool is_new = std::ranges::count(hands, hand) == 0;
      const bool has_room = hands.size() < (as == EnrollAs::other_hand ? 2 : 1);
      const std::string expected = owner && owner != id  ? "duplicate"
                                   : is_new && !has_room ? "different_hand"
                                                         : "enrolled";
      ASSERT_EQ(outcome_of(gallery.enroll(id, sample, {as})), expected);
      if (is_new) hands.push_back(hand);
      if (expected == "enrolled") hands_of[id] = hands;
    } else if (operation == 3) {
      ASSERT_EQ(static_cast<bool>(throws([&] { gallery.remove(id); }, ErrorCode::unknown_id)),
                hands_of.erase(id) == 0);
    } else if (operation == 4 && hands_of.contains(id)) {
      ASSERT_EQ(gallery.verify(id, sample).match, owner == id);
    } else {
      ASSERT_EQ(gallery.identify(sample).match, owner);
    }
    ASSERT_EQ(gallery.load(), hands_of.size());
  }
  EXPECT_TRUE(check(handles[0]).is_sound());
}

class BulkEnrolment : public ScratchGallery {
 protected:
  std::string row(const std::string& hand, const std::string& person, std::uint32_t made_up_hand,
                  std::uint32_t capture) {
    const std::string name = std::to_string(made_up_hand) + "-" + std::to_string(capture);
    made_up({made_up_hand, capture}).save(folder / name);
    return hand + "," + person + "," + name + "\n";
  }
  Roster roster(const std::string& rows) const {
    return Roster(folder.write("list.csv", "hand,person,palm\n" + rows));
  }
};

TEST_F(BulkEnrolment, JoinsHandsAndListsTheRowsThatItRefused) {
  Gallery gallery = create();
  ASSERT_TRUE(gallery.enroll("taken", palm(50)));
  folder.write("broken", "not a picture");
  const auto loaded =
      roster(row("aL", "a", 1, 0) + row("aR", "a", 2, 0) + row("aL", "a", 1, 1) + row("twin", "", 2, 1) +
             row("mixed", "", 3, 0) + row("mixed", "", 4, 0) + "b,,broken\n" + row("b", "", 5, 0) +
             row("tL", "taken", 6, 0) + row("tR", "taken", 7, 0))
          .enroll_in(gallery);
  std::vector<std::string> refused;
  refused.reserve(loaded.refused.size());
  for (const auto& left : loaded.refused) refused.push_back(std::to_string(left.line) + " " + left.reason);
  EXPECT_THAT(refused, ElementsAre("5 duplicate", "6 inconsistent_samples", "7 inconsistent_samples",
                                   "8 invalid_image", "10 different_hand", "11 different_hand"));
  EXPECT_EQ(loaded.people, 2);
  EXPECT_EQ(loaded.added, 4);
  EXPECT_THAT(ids_in(gallery), ElementsAre("a", "b", "taken"));
  EXPECT_TRUE(gallery.verify("a", palm(2, 5)).match);
  EXPECT_TRUE(throws([&] { return roster(row("x\x01", "", 1, 0)); }, ErrorCode::invalid_manifest, "line 2"));
}

TEST_F(BulkEnrolment, AHandThatWasLeftOutJoinsTheOtherOnceItsPictureIsMended) {
  Gallery gallery = create();
  folder.write("broken", "not a picture");
  ASSERT_EQ(roster("aL,a,broken\n" + row("aR", "a", 2, 0)).enroll_in(gallery).added, 1);
  const auto again = roster(row("aL", "a", 1, 0) + row("aR", "a", 2, 0)).enroll_in(gallery);
  EXPECT_THAT(again.refused, IsEmpty());
  EXPECT_EQ(again.people, 1);
  EXPECT_TRUE(gallery.verify("a", palm(1, 1)).match);
}

TEST_F(BulkEnrolment, CanBeInterruptedAndRunAgain) {
  std::string rows;
  for (int n = 0; n < 150; ++n) rows += row(std::to_string(n), "", n, 0);
  const Roster listed = roster(rows + row("twin", "", 70, 1));
  Gallery gallery = create();
  EXPECT_THROW(listed.enroll_in(gallery, false, [](auto, auto) { throw std::domain_error("stop"); }),
               std::domain_error);
  const std::size_t before = gallery.list().size();
  EXPECT_THAT(before, testing::AllOf(testing::Gt(0), testing::Lt(150)));
  const auto loaded = listed.enroll_in(gallery);
  EXPECT_EQ(loaded.added, 150 - before);
  EXPECT_EQ(loaded.people, 150);
  ASSERT_EQ(loaded.refused.size(), 1);
  EXPECT_EQ(loaded.refused[0].id, "twin");
}

TEST(Sketches, EveryVectorTargetCountsAsAPlainLoopDoes) {
  const auto views = elastic::sketch_views(made_up({3, 1}).content().region);
  std::vector<elastic::SketchBlock> blocks(2);
  std::vector<std::uint16_t> expected;
  for (std::uint32_t n = 0; n < 2 * elastic::SketchBlock::kSize; ++n) {
    elastic::Sketch sketch = elastic::to_sketch(made_up({n}).content().region);
    // As far from a view as can be, which would overflow a narrow count.
    if (n == 0) std::ranges::transform(views[0].words, sketch.words.begin(), std::bit_not());
    blocks[n / elastic::SketchBlock::kSize].set(n % elastic::SketchBlock::kSize, sketch);
    int least = elastic::Sketch::kBits;
    for (const elastic::Sketch& view : views) {
      int distance = 0;
      for (std::size_t word = 0; word < view.words.size(); ++word)
        distance += std::popcount(view.words[word] ^ sketch.words[word]);
      least = std::min(least, distance);
    }
    expected.push_back(least);
  }
  EXPECT_EQ(std::ranges::min_element(expected) - expected.begin(), 3);
  on_every_target([&] {
    std::vector<std::uint16_t> distances(expected.size());
    least_distances(views, blocks, distances);
    EXPECT_EQ(distances, expected);
  });
}

TEST(Shortlist, FindsWhatExhaustiveSearchFindsAndSkipsWhatIsErased) {
  gallery::Shelf shelf;
  std::vector<gallery::Sample> strangers;
  strangers.reserve(200);
  for (std::uint32_t n = 0; n < 200; ++n) strangers.push_back(gallery::Sample::of(made_up({100 + n}), 0));
  const std::map<std::uint32_t, std::uint32_t> hand_at = {{0, 1}, {1791, 2}, {1792, 3}, {4002, 4}};
  for (std::uint32_t at = 0; at <= 4002; ++at) {
    const auto sample =
        hand_at.contains(at) ? gallery::Sample::of(made_up({hand_at.at(at)}), 0) : strangers[at % 200];
    shelf.add(sample.code, sample.sketch, at);
  }
  const auto best_of_shelf = [&](const Probe& query, std::size_t first, gallery::Effort effort) {
    return std::ranges::max(shelf.search(query, first, effort), {}, &gallery::Shelf::Hit::score);
  };
  for (const auto& [at, hand] : hand_at) {
    const Probe query(made_up({hand, 5}));
    EXPECT_LT(shelf.search(query, 0, gallery::kBriskSearch).size(), 100);
    EXPECT_EQ(best_of_shelf(query, 0, gallery::kBriskSearch).owner, at);
    EXPECT_EQ(best_of_shelf(query, at, gallery::kBriskSearch).score,
              best_of_shelf(query, 0, gallery::kThoroughSearch).score);
    if (at < 4002) {
      EXPECT_LT(best_of_shelf(query, at + 1, gallery::kBriskSearch).score.value, 6);
    }
    shelf.erase(at, at + 1);
    EXPECT_LT(best_of_shelf(query, 0, gallery::kBriskSearch).score.value, 6);
  }
}

}  // namespace
}  // namespace thenar::test
