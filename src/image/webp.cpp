#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>

#include "image/byte_view.hpp"
#include "image/faults.hpp"
#include "image/raster.hpp"

namespace thenar {
namespace {

Orientation find_orientation(const WebPData& file) {
  const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> chunks(WebPDemux(&file), WebPDemuxDelete);
  WebPChunkIterator exif = {};
  if (!chunks || WebPDemuxGetChunk(chunks.get(), "EXIF", 1, &exif) == 0) return {};
  const auto orientation = orientation_from_exif(std::as_bytes(std::span(exif.chunk.bytes, exif.chunk.size)));
  WebPDemuxReleaseChunkIterator(&exif);
  return orientation;
}

}  // namespace

Raster decode_webp(std::span<const std::byte> bytes) {
  const WebPData file = {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
  WebPBitstreamFeatures header = {};
  const VP8StatusCode status = WebPGetFeatures(file.bytes, file.size, &header);
  if (status == VP8_STATUS_NOT_ENOUGH_DATA) throw truncated("WebP");
  if (status != VP8_STATUS_OK) throw damaged("WebP", "its header is invalid");
  const cv::Size size = checked_size(header.width, header.height);
  if (header.has_animation != 0) throw unsupported("animated WebP");
  // The container states how many bytes follow its first eight.
  if (ByteView(bytes, std::endian::little, "WebP").number(4, 4) > bytes.size() - 8) throw truncated("WebP");

  const bool has_alpha = header.has_alpha != 0;
  const cv::Mat pixels(size, has_alpha ? CV_8UC4 : CV_8UC3);
  const auto decode = has_alpha ? WebPDecodeRGBAInto : WebPDecodeRGBInto;
  if (decode(file.bytes, file.size, pixels.data, pixels.total() * pixels.elemSize(), pixels.step) ==
      nullptr) {
    throw damaged("WebP", "its pixels are corrupt");
  }
  Raster raster = read_raster({size, has_alpha}, [&](cv::Range rows) { return pixels.rowRange(rows); });
  raster.orientation = find_orientation(file);
  return raster;
}

}  // namespace thenar
