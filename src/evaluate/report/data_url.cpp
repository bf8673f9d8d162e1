#include "evaluate/report/data_url.hpp"

#include "image/write.hpp"
#include "seal/secret.hpp"

namespace thenar::report {

std::string data_url(std::string_view media_type, std::string_view bytes) {
  return "data:" + std::string(media_type) + ";base64," + to_base64(std::as_bytes(std::span(bytes)));
}

std::string data_url(const Thumbnail& picture) {
  const int rows = static_cast<int>(picture.pixels.size() / picture.width);
  return data_url("image/png", encode_png("a region", cv::Mat(picture.pixels).reshape(1, rows)));
}

}  // namespace thenar::report
