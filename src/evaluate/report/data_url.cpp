#include "evaluate/report/data_url.hpp"

#include <sodium/utils.h>

#include "image/write.hpp"

namespace thenar::report {

std::string data_url(std::string_view media_type, std::string_view bytes) {
  std::string digits(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(digits.data(), digits.size(), reinterpret_cast<const unsigned char*>(bytes.data()),
                    bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  digits.pop_back();  // The length counts a closing NUL.
  return "data:" + std::string(media_type) + ";base64," + digits;
}

std::string data_url(const Thumbnail& picture) {
  const int rows = static_cast<int>(picture.pixels.size() / picture.width);
  return data_url("image/png", encode_png("a region", cv::Mat(picture.pixels).reshape(1, rows)));
}

}  // namespace thenar::report
