#include <sys/mman.h>
#include <unistd.h>
#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>
#include <new>
#include <utility>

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

// Gives the system back the memory of `done`, as far as it covers whole pages. They then read as zero.
void release_pages(const cv::Mat& done) {
  const std::size_t page = sysconf(_SC_PAGESIZE);
  void* start = done.data;
  std::size_t size = done.total() * done.elemSize();
  if (std::align(page, page, start, size) != nullptr) madvise(start, size / page * page, MADV_DONTNEED);
}

// libwebp writes only to a buffer for the whole picture. So it is shown a little more of the file at a time,
// and each band's part of that buffer is released once it is used.
Raster read_bands(const WebPData& file, cv::Size size, bool has_alpha) {
  constexpr std::size_t kSteps = 32;
  constexpr std::size_t kBytesWorthReleasing = 32 << 20;
  const cv::Mat pixels(size, has_alpha ? CV_8UC4 : CV_8UC3);
  const std::size_t bytes = pixels.total() * pixels.elemSize();
  const std::unique_ptr<WebPIDecoder, void (*)(WebPIDecoder*)> decoder(
      WebPINewRGB(has_alpha ? MODE_RGBA : MODE_RGB, pixels.data, bytes, pixels.step), WebPIDelete);
  if (!decoder) throw std::bad_alloc();
  std::size_t step = 0;
  int rows_decoded = 0;
  int rows_released = 0;
  return read_raster({size, has_alpha}, [&](cv::Range rows) {
    while (rows_decoded < rows.end) {
      if (bytes >= kBytesWorthReleasing)
        release_pages(pixels.rowRange(std::exchange(rows_released, rows.start), rows.start));
      step = bytes >= kBytesWorthReleasing ? step + 1 : kSteps;
      const VP8StatusCode status = WebPIUpdate(decoder.get(), file.bytes, file.size * step / kSteps);
      if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
      if (status == VP8_STATUS_OK) {
        rows_decoded = size.height;
      } else if (status == VP8_STATUS_SUSPENDED && step < kSteps) {
        WebPIDecGetRGB(decoder.get(), &rows_decoded, nullptr, nullptr, nullptr);
      } else {
        throw damaged("WebP", "its pixels are corrupt");
      }
    }
    return pixels.rowRange(rows);
  });
}

}  // namespace

Raster decode_webp(const Source& file) {
  // The container states how many bytes follow its first eight.
  const std::uint64_t stated = std::uint64_t{8} + ByteView(file, std::endian::little, "WebP").number(4, 4);
  const ByteSpan bytes = file.view(0, stated);
  const WebPData data = {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
  WebPBitstreamFeatures header = {};
  const VP8StatusCode status = WebPGetFeatures(data.bytes, data.size, &header);
  if (status == VP8_STATUS_NOT_ENOUGH_DATA) throw truncated("WebP");
  if (status != VP8_STATUS_OK) throw damaged("WebP", "its header is invalid");
  const cv::Size size = checked_size(header.width, header.height);
  if (header.has_animation != 0) throw unsupported("animated WebP");
  if (bytes.size() < stated) throw truncated("WebP");
  Raster raster = read_bands(data, size, header.has_alpha != 0);
  raster.orientation = find_orientation(data);
  return raster;
}

}  // namespace thenar
