#include "image/faults.hpp"

#include <fmt/core.h>

#include "thenar/image.hpp"

namespace thenar {
namespace {

cv::Size size_within(std::int64_t max_pixels, std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1) {
    throw Error(ErrorCode::invalid_image, fmt::format("the picture has no pixels ({}x{})", width, height));
  }
  if (width > max_pixels / height) {
    throw Error(ErrorCode::too_large,
                fmt::format("the picture is {}x{}, over the limit of {} megapixels. Scale it down.", width,
                            height, max_pixels / 1'000'000));
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

}  // namespace

Error truncated(std::string_view format) {
  return {ErrorCode::invalid_image,
          fmt::format("the {} data is truncated. Copy or capture it again.", format)};
}

Error damaged(std::string_view format, std::string_view cause) {
  return {ErrorCode::invalid_image, fmt::format("the {} data is damaged: {}", format, cause)};
}

Error unsupported(std::string_view kind) {
  return {ErrorCode::invalid_image,
          fmt::format("{} is not supported. Save the picture as PNG or JPEG.", kind)};
}

cv::Size checked_size(std::int64_t width, std::int64_t height) {
  return size_within(kMaxImagePixels, width, height);
}

cv::Size checked_thermal_size(std::int64_t width, std::int64_t height) {
  return size_within(kMaxThermalPixels, width, height);
}

}  // namespace thenar
