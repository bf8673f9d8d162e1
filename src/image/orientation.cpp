#include "image/orientation.hpp"

#include <opencv2/core.hpp>

#include "image/byte_view.hpp"

namespace thenar {

Orientation orientation_from_tag(unsigned tag) {
  return {.reverse_columns = tag == 2 || tag == 3 || tag == 7 || tag == 8,
          .reverse_rows = tag == 3 || tag == 4 || tag == 6 || tag == 7,
          .transpose = tag >= 5 && tag <= 8};
}

Orientation orientation_from_exif(std::span<const std::byte> exif) {
  constexpr std::string_view kPrefix("Exif\0\0", 6);
  constexpr unsigned kOrientationTag = 0x0112;
  constexpr unsigned kLongType = 4;  // The standard asks for a short, but some phones write a long.
  constexpr int kEntryBytes = 12;

  if (as_text(exif).starts_with(kPrefix)) exif = exif.subspan(kPrefix.size());
  const ByteView block(exif, as_text(exif).starts_with("MM") ? std::endian::big : std::endian::little,
                       "EXIF");
  try {
    const std::uint64_t directory = block.number(4, 4);
    const std::uint64_t end = directory + 2 + block.number(directory, 2) * kEntryBytes;
    for (std::uint64_t entry = directory + 2; entry < end; entry += kEntryBytes) {
      if (block.number(entry, 2) != kOrientationTag) continue;
      return orientation_from_tag(block.number(entry + 8, block.number(entry + 2, 2) == kLongType ? 4 : 2));
    }
  } catch (const Error&) {
    return {};
  }
  return {};
}

cv::Mat upright(cv::Mat stored, Orientation orientation) {
  if (orientation.reverse_columns) cv::flip(stored, stored, 1);
  if (orientation.reverse_rows) cv::flip(stored, stored, 0);
  if (!orientation.transpose) return stored;
  cv::Mat transposed;
  cv::transpose(stored, transposed);
  return transposed;
}

}  // namespace thenar
