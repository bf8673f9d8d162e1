#pragma once

#include <cstdlib>
#include <opencv2/core.hpp>
#include <optional>

#include "image/picture.hpp"
#include "thenar/result.hpp"

namespace thenar::test {

/// Ends the process unless `read` throws `Error`, gives nothing, or gives a picture whose temperatures, if it
/// has any, are real ones and fill it.
template <typename Read>
void hold_to_contract(const Read& read) {
  std::optional<Picture> picture;
  try {
    picture = read();
  } catch (const Error&) {
    return;
  }
  if (!picture || picture->temperatures().empty()) return;
  const cv::Mat& celsius = picture->temperatures();
  const bool are_real = cv::checkRange(celsius, /*quiet=*/true, nullptr, -273.2, 1e10);
  if (!are_real || celsius.size() != picture->size()) std::abort();
}

}  // namespace thenar::test
