#pragma once

#include <gtest/gtest.h>

#include <string_view>

#include "thenar/result.hpp"

namespace thenar::test {

/// Succeeds if `call` throws an `Error` with this code whose message contains `words`.
template <typename Call>
testing::AssertionResult throws(const Call& call, ErrorCode code, std::string_view words = "") {
  try {
    static_cast<void>(call());
  } catch (const Error& error) {
    if (error.code() == code && std::string_view(error.what()).find(words) != std::string_view::npos) {
      return testing::AssertionSuccess();
    }
    return testing::AssertionFailure()
           << "threw code " << static_cast<int>(error.code()) << ": " << error.what();
  }
  return testing::AssertionFailure() << "threw nothing";
}

}  // namespace thenar::test
