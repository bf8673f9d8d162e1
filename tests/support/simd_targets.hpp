#pragma once

#include <gtest/gtest.h>

#include "base/simd.hpp"
#include "thenar/runtime.hpp"

namespace thenar::test {

/// Calls `check` once at each level of vector instructions that this processor has, the best last.
template <typename Check>
void on_every_target(const Check& check) {
  for (int level = static_cast<int>(simd::Level::baseline); level >= static_cast<int>(simd::best_level());
       --level) {
    simd::set_level(static_cast<simd::Level>(level));
    SCOPED_TRACE(simd_target());
    check();
  }
}

}  // namespace thenar::test
