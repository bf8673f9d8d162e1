// scripts/check_threads.sh also builds this file alone, under ThreadSanitizer.
#include <atomic>
#include <barrier>
#include <thread>

#include "gallery/scratch_gallery.hpp"
#include "thenar/access.hpp"
#include "thenar/runtime.hpp"

namespace thenar::test {
namespace {

class GalleryThreads : public ScratchGallery {
 protected:
  template <typename Work>
  static void at_once(int threads, const Work& work) {
    std::barrier start(threads);
    std::vector<std::jthread> running;
    running.reserve(threads);
    for (int nth = 0; nth < threads; ++nth) {
      running.emplace_back([&, nth] {
        start.arrive_and_wait();
        EXPECT_NO_THROW(work(nth));
      });
    }
  }

 private:
  // ThreadSanitizer cannot see how an uninstrumented oneTBB hands work over.
  ThreadLimit only_our_threads_{1};
};

TEST_F(GalleryThreads, RacingCreatorsShareOneGalleryAndOneKey) {
  std::atomic<int> new_keys = 0;
  at_once(4, [&](int nth) {
    Gallery gallery = create();
    new_keys += gallery.key().is_new() ? 1 : 0;
    EXPECT_TRUE(gallery.enroll(std::to_string(nth), palm(nth)));
  });
  EXPECT_EQ(new_keys, 1);
  EXPECT_EQ(open().list().size(), 4);
}

TEST_F(GalleryThreads, OneHandRacingUnderSeveralIdsIsEnrolledOnce) {
  std::array handles = {create(), open()};
  for (int hand = 0; hand < 15; ++hand) {
    std::atomic<int> duplicates = 0;
    std::atomic<int> intruders = 0;
    at_once(4, [&](int nth) {
      Gallery& gallery = handles[nth % 2];
      duplicates +=
          outcome_of(gallery.enroll(std::to_string(4 * hand + nth), palm(hand, nth))) == "duplicate";
      intruders += outcome_of(gallery.enroll("one " + std::to_string(hand), palm(100 + 4 * hand + nth))) ==
                   "different_hand";
    });
    EXPECT_EQ(duplicates, 3);
    EXPECT_EQ(intruders, 3);
  }
  EXPECT_EQ(handles[0].list().size(), 30);
}

TEST_F(GalleryThreads, SearchesStayRightWhileOthersWriteBackUpAndRekey) {
  std::array handles = {create_with(3), open()};
  at_once(5, [&](int nth) {
    Gallery& gallery = handles[nth % 2];
    for (int round = 0; round < 12; ++round) {
      const std::string id = "visitor " + std::to_string(nth);
      if (nth == 4 && round % 4 == 0) {
        rekey(gallery);
        EXPECT_TRUE(copy(gallery, folder / std::to_string(round)).is_sound());
      }
      EXPECT_TRUE(gallery.enroll(id, palm(10 + nth, round)));
      EXPECT_EQ(handles[round % 2].identify(palm(10 + nth, 50)).match, id);
      EXPECT_TRUE(gallery.verify("1", palm(1, round)).match);
      gallery.remove(id);
      EXPECT_EQ(handles[round % 2].identify(palm(10 + nth, 50)).match, std::nullopt);
    }
  });
  EXPECT_TRUE(check(handles[0]).is_sound());
}

TEST_F(GalleryThreads, RacingFailuresGetFiveAnswersAndAnEventEach) {
  std::array guards = {Access(create_with(2)), Access(open())};
  std::atomic<int> answers = 0;
  at_once(8, [&](int nth) {
    if (!throws([&] { return guards[nth % 2].verify({}, "0", palm(9)); }, ErrorCode::locked_out)) ++answers;
  });
  EXPECT_EQ(answers, 5);
  EXPECT_EQ(guards[0].audit({}, {}).size(), 8);
}

}  // namespace
}  // namespace thenar::test
