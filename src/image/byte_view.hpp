#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "image/faults.hpp"
#include "image/source.hpp"

namespace thenar {

/// Reads fields of a file at offsets that the file itself may have given. Past the end, it throws `Error`.
class ByteView {
 public:
  ByteView(Source bytes, std::endian order, std::string_view format)
      : bytes_(std::move(bytes)), order_(order), format_(format) {}

  /// If the source is on a disk, valid until the next call of either function.
  std::span<const std::uint8_t> range(std::uint64_t offset, std::uint64_t size) const {
    if (offset > bytes_.size() || size > bytes_.size() - offset) throw truncated(format_);
    const ByteSpan found = bytes_.view(offset, size);
    if (found.size() < size) throw truncated(format_);
    return {reinterpret_cast<const std::uint8_t*>(found.data()), found.size()};
  }

  /// An unsigned number of one to four bytes.
  std::uint32_t number(std::uint64_t offset, int size) const {
    const auto field = range(offset, size);
    std::uint32_t value = 0;
    for (int i = 0; i < size; ++i) value = value << 8 | field[order_ == std::endian::big ? i : size - 1 - i];
    return value;
  }

 private:
  Source bytes_;
  std::endian order_;
  std::string_view format_;
};

}  // namespace thenar
