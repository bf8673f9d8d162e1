#pragma once

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "thenar/runtime.hpp"

namespace thenar::test {

/// Calls `check` once on each vector target that is compiled in and that this processor has.
template <typename Check>
void on_every_target(const Check& check) {
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    SCOPED_TRACE(hwy::TargetName(target));
    EXPECT_EQ(simd_target(), hwy::TargetName(target));
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace thenar::test
