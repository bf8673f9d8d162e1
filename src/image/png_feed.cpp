#include "image/png_feed.hpp"

#include <isa-l/crc.h>

#include <algorithm>
#include <utility>

namespace thenar {
namespace {

constexpr std::size_t kPngSignatureBytes = 8;
// A chunk is its length, its type, its data, and a checksum of the last two.
constexpr std::size_t kChunkFieldBytes = 4;
constexpr std::size_t kChunkHeadBytes = 2 * kChunkFieldBytes;

// The most that a stored block can hold.
constexpr std::size_t kStoredBytes = 0xFFFF;

}  // namespace

PngFeed::PngFeed(const Source& file) : file_(file, std::endian::big, "PNG") {
  isal_inflate_init(inflater_.get());
  inflater_->crc_flag = ISAL_ZLIB;
}

void PngFeed::read(std::span<std::byte> destination) {
  while (!destination.empty()) {
    if (unread_.empty()) unread_ = next_piece();
    const std::size_t count = std::min(destination.size(), unread_.size());
    std::copy_n(unread_.begin(), count, destination.begin());
    unread_ = unread_.subspan(count);
    destination = destination.subspan(count);
  }
}

// It may be empty.
ByteSpan PngFeed::next_piece() {
  if (position_ == 0) return std::as_bytes(file_.range(0, position_ = kPngSignatureBytes));
  if (data_end_ == 0) {
    enter_chunk();
    if (is_pixel_data_) return {};
    return std::as_bytes(file_.range(position_ - kChunkHeadBytes, kChunkHeadBytes));
  }
  if (is_pixel_data_ && is_inflating_) {
    if (const ByteSpan block = inflate_block(); !block.empty()) return block;
  }
  if (position_ == data_end_) {
    leave_chunk();
    if (is_pixel_data_) return {};
    return std::as_bytes(file_.range(position_ - kChunkFieldBytes, kChunkFieldBytes));
  }
  const ByteSpan data = take_data();
  if (!is_pixel_data_) return data;
  // ISA-L does not write to its input.
  inflater_->next_in = reinterpret_cast<std::uint8_t*>(const_cast<std::byte*>(data.data()));
  inflater_->avail_in = data.size();
  return {};
}

void PngFeed::enter_chunk() {
  const std::uint32_t length = file_.number(position_, kChunkFieldBytes);
  const auto type = file_.range(position_ + kChunkFieldBytes, kChunkFieldBytes);
  is_critical_ = type.front() < 'a';
  is_pixel_data_ = as_text(std::as_bytes(type)) == "IDAT";
  checksum_ = crc32_gzip_refl(0, type.data(), type.size());
  position_ += kChunkHeadBytes;
  data_end_ = position_ + length;
}

void PngFeed::leave_chunk() {
  if (is_critical_ && file_.number(position_, kChunkFieldBytes) != checksum_)
    throw damaged("PNG", "a checksum is wrong");
  position_ += kChunkFieldBytes;
  data_end_ = 0;
}

ByteSpan PngFeed::take_data() {
  const auto data = file_.range(position_, std::min<std::uint64_t>(data_end_ - position_, kStoredBytes));
  checksum_ = crc32_gzip_refl(checksum_, data.data(), data.size());
  position_ += data.size();
  return std::as_bytes(data);
}

// A whole IDAT chunk, or nothing once the input in hand is used up.
ByteSpan PngFeed::inflate_block() {
  constexpr std::size_t kZlibHeadBytes = 2;
  constexpr std::size_t kBlockHeadBytes = 5;
  const std::size_t start = kChunkHeadBytes + (is_first_block_ ? kZlibHeadBytes : 0) + kBlockHeadBytes;
  block_.resize(kChunkHeadBytes + kZlibHeadBytes + kBlockHeadBytes + kStoredBytes + kChunkFieldBytes);
  auto* chunk = reinterpret_cast<std::uint8_t*>(block_.data());
  inflater_->next_out = chunk + start;
  inflater_->avail_out = kStoredBytes;
  if (isal_inflate(inflater_.get()) != ISAL_DECOMP_OK) throw damaged("PNG", "its pixels are corrupt");
  const std::size_t size = kStoredBytes - inflater_->avail_out;
  const bool is_surplus = has_all_rows_ && size > 0;
  is_inflating_ = inflater_->block_state != ISAL_BLOCK_FINISH && !is_surplus;
  if (size == 0) return {};

  const auto put = [&](std::initializer_list<std::size_t> bytes) {
    for (const std::size_t byte : bytes) *chunk++ = byte & 0xFF;
  };
  const std::size_t length = start + size - kChunkHeadBytes;
  put({0, length >> 16, length >> 8, length, 'I', 'D', 'A', 'T'});
  if (std::exchange(is_first_block_, false)) put({0x78, 0x01});
  put({0, size, size >> 8, ~size, ~size >> 8});
  return ByteSpan(block_).first(start + size + kChunkFieldBytes);
}

}  // namespace thenar
