#pragma once

#include <tiffio.h>

#include <memory>
#include <string>

#include "image/source.hpp"

namespace thenar {

/// libtiff, opened on the first page of a file. Its messages go to this object alone: nothing is
/// printed, and the handlers of a host program are neither changed nor called.
class TiffFile {
 public:
  explicit TiffFile(Source bytes);
  TiffFile(const TiffFile&) = delete;
  TiffFile& operator=(const TiffFile&) = delete;

  TIFF* handle() const { return handle_.get(); }

  /// A tag with one value, of exactly the type that libtiff gives it.
  template <typename Value>
  Value field(ttag_t tag, Value if_absent = 0) const {
    TIFFGetFieldDefaulted(handle(), tag, &if_absent);
    return if_absent;
  }

  /// Throws `Error` if the last call did not succeed, or if libtiff has passed over missing or corrupt data.
  void check(bool succeeded) const;

  /// Throws `Error` if a strip or tile lies beyond the end of the file.
  void check_extent() const;

 private:
  static tmsize_t read(thandle_t self, void* destination, tmsize_t count);
  static toff_t seek(thandle_t self, toff_t offset, int origin);
  static int note_error(TIFF*, void* self, const char* module, const char* format, va_list arguments);
  static int note_warning(TIFF*, void* self, const char* module, const char* format, va_list arguments);

  Source bytes_;
  toff_t position_ = 0;
  bool read_past_end_ = false;
  bool made_up_pixels_ = false;
  std::string last_error_ = "it cannot be decoded";
  std::unique_ptr<TIFF, void (*)(TIFF*)> handle_ = {nullptr, TIFFClose};
};

}  // namespace thenar
