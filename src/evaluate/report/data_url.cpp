#include "evaluate/report/data_url.hpp"

#include <spng.h>

#include <cstdlib>
#include <memory>

namespace thenar::report {

std::string data_url(std::string_view media_type, std::string_view bytes) {
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string url = "data:" + std::string(media_type) + ";base64,";
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    const std::string_view group = bytes.substr(start, 3);
    std::uint32_t bits = 0;
    for (std::size_t nth = 0; nth < group.size(); ++nth)
      bits |= static_cast<std::uint8_t>(group[nth]) << (16 - 8 * nth);
    for (std::size_t nth = 0; nth < 4; ++nth)
      url += nth <= group.size() ? kDigits[bits >> (18 - 6 * nth) & 63] : '=';
  }
  return url;
}

std::string data_url(const Thumbnail& picture) {
  const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> encoder(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
  spng_ihdr header = {static_cast<std::uint32_t>(picture.width),
                      static_cast<std::uint32_t>(picture.pixels.size() / picture.width), 8,
                      SPNG_COLOR_TYPE_GRAYSCALE};
  // A failure of any step makes the last one fail.
  spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1);
  spng_set_ihdr(encoder.get(), &header);
  spng_encode_image(encoder.get(), picture.pixels.data(), picture.pixels.size(), SPNG_FMT_PNG,
                    SPNG_ENCODE_FINALIZE);
  std::size_t size = 0;
  int status = SPNG_OK;
  const std::unique_ptr<void, void (*)(void*)> png(spng_get_png_buffer(encoder.get(), &size, &status),
                                                   std::free);
  if (!png) throw std::runtime_error(std::string("cannot encode a region: ") + spng_strerror(status));
  return data_url("image/png", {static_cast<const char*>(png.get()), size});
}

}  // namespace thenar::report
