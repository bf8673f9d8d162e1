#pragma once

#include <isa-l/igzip_lib.h>

#include <memory>

#include "image/byte_view.hpp"

namespace thenar {

/// A PNG file with its pixel data already inflated: the same chunks, but each IDAT holds one stored block.
/// libspng is tied to zlib, which takes twice as long over this as ISA-L does.
///
/// The checksums of critical chunks and of the pixel data are checked here, and are not made again.
/// Every fault throws one of the errors in faults.hpp.
class PngFeed {
 public:
  explicit PngFeed(const Source& file);

  /// Fills `destination` with the next bytes.
  void read(std::span<std::byte> destination);

  /// Call it after the last row. Surplus pixel data could take any time to inflate, and is passed over.
  void expect_no_more_pixels() { has_all_rows_ = true; }

 private:
  ByteSpan next_piece();
  void enter_chunk();
  void leave_chunk();
  ByteSpan take_data();
  ByteSpan inflate_block();

  ByteView file_;
  std::uint64_t position_ = 0;
  std::uint64_t data_end_ = 0;  // Of the chunk in hand. 0 between chunks.
  std::uint32_t checksum_ = 0;
  bool is_critical_ = false;
  bool is_pixel_data_ = false;
  bool is_inflating_ = true;
  bool has_all_rows_ = false;
  bool is_first_block_ = true;
  ByteSpan unread_;
  std::unique_ptr<inflate_state> inflater_ = std::make_unique_for_overwrite<inflate_state>();
  Bytes block_;
};

}  // namespace thenar
