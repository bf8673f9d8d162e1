#include "image/jpeg_coefficients.hpp"

#include <algorithm>
#include <new>
#include <utility>

namespace thenar {
namespace {

// An exception must not pass through libjpeg.
template <typename Work>
auto or_out_of_memory(j_common_ptr codec, const Work& work) -> decltype(work()) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    codec->err->msg_code = JERR_OUT_OF_MEMORY;
  }
  codec->err->error_exit(codec);
  return nullptr;
}

}  // namespace

void JpegCoefficients::Row::pack(JBLOCKROW blocks, std::size_t count) {
  narrow.resize(count * DCTSIZE2);
  firsts.resize(count);
  wide.clear();
  for (std::size_t nth = 0; nth < count; ++nth) firsts[nth] = std::exchange(blocks[nth][0], 0);
  for (std::size_t nth = 0; nth < count; ++nth) {
    const JCOEF* __restrict block = blocks[nth];
    std::int8_t* __restrict bytes = &narrow[nth * DCTSIZE2];
    std::uint16_t spread = 0;
    for (int i = 0; i < DCTSIZE2; ++i) {
      bytes[i] = static_cast<std::int8_t>(block[i]);
      spread |= block[i] + 128;
    }
    for (int i = 0; spread > 255 && i < DCTSIZE2; ++i) {
      if (!std::in_range<std::int8_t>(block[i]))
        wide.push_back({static_cast<std::uint32_t>(nth * DCTSIZE2 + i), block[i]});
    }
  }
}

void JpegCoefficients::Row::unpack(JBLOCKROW blocks, std::size_t count) const {
  auto* values = reinterpret_cast<JCOEF*>(blocks);
  if (narrow.empty()) std::fill_n(values, count * DCTSIZE2, 0);
  std::ranges::copy(narrow, values);
  for (std::size_t nth = 0; nth < firsts.size(); ++nth) blocks[nth][0] = firsts[nth];
  for (const auto [place, value] : wide) values[place] = value;
}

JBLOCKARRAY JpegCoefficients::Plane::move_window(JDIMENSION start, JDIMENSION count, bool will_write) {
  for (JDIMENSION i = 0; i < rows_written; ++i) rows[window_start + i].pack(window[i], blocks_across);
  for (JDIMENSION i = 0; i < count; ++i) rows[start + i].unpack(window[i], blocks_across);
  window_start = start;
  rows_written = will_write ? count : 0;
  return window;
}

void JpegCoefficients::serve(jpeg_decompress_struct& codec) {
  codec.client_data = this;
  codec.mem->request_virt_barray = [](j_common_ptr user, int pool, boolean /*zeroed*/, JDIMENSION across,
                                      JDIMENSION down, JDIMENSION most_in_window) {
    JBLOCKARRAY window = user->mem->alloc_barray(user, pool, across, most_in_window);
    return reinterpret_cast<jvirt_barray_ptr>(or_out_of_memory(user, [&] {
      auto& planes = static_cast<JpegCoefficients*>(user->client_data)->planes_;
      return &planes.emplace_back(Plane{std::vector<Row>(down), across, window, most_in_window});
    }));
  };
  codec.mem->access_virt_barray = [](j_common_ptr user, jvirt_barray_ptr array, JDIMENSION start,
                                     JDIMENSION count, boolean will_write) {
    auto& plane = *reinterpret_cast<Plane*>(array);
    if (start + count > plane.rows.size() || count > plane.most_in_window)
      ERREXIT(user, JERR_BAD_VIRTUAL_ACCESS);
    return or_out_of_memory(user, [&] { return plane.move_window(start, count, will_write != 0); });
  };
}

}  // namespace thenar
