#include "base/parallel.hpp"

#include <gtest/gtest.h>
#include <tbb/task_group.h>

#include <atomic>
#include <numeric>

#include "thenar/runtime.hpp"

namespace thenar {
namespace {

std::vector<std::size_t> taken_in_order(std::size_t count) {
  std::vector<std::size_t> taken;
  make_in_parallel_take_in_order(
      count, [](std::size_t i) { return i; }, [&](std::size_t, std::size_t made) { taken.push_back(made); });
  return taken;
}

TEST(InOrder, TakesEveryResultOnceAndInOrder) {
  for (const int threads : {1, 4}) {
    const ThreadLimit limit(threads);
    for (const std::size_t count : {0, 1, 2, 1000}) {
      std::vector<std::size_t> expected(count);
      std::iota(expected.begin(), expected.end(), 0);
      EXPECT_EQ(taken_in_order(count), expected);
    }
  }
}

// As when one hand of a bulk load throws while another is being searched for.
TEST(InOrder, IsNotCutShortByTheCancellingOfAnEnclosingTask) {
  const ThreadLimit limit(2);
  std::atomic<std::size_t> covered = 0;
  std::size_t taken = 0;
  tbb::task_group enclosing;
  enclosing.run_and_wait([&] {
    enclosing.cancel();
    in_parts(100, 7, [&](std::size_t first, std::size_t end) { covered += end - first; });
    taken = taken_in_order(100).size();
  });
  EXPECT_EQ(covered, 100);
  EXPECT_EQ(taken, 100);
}

}  // namespace
}  // namespace thenar
