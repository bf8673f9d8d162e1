#include "image/tiff_file.hpp"

#include <array>
#include <cstdio>
#include <string_view>
#include <utility>

#include "image/faults.hpp"
#include "thenar/image.hpp"

namespace thenar {

TiffFile::TiffFile(Source bytes) : bytes_(std::move(bytes)) {
  // The largest picture in one strip of 16-bit RGBA.
  constexpr tmsize_t kMaxAllocation = 8 * kMaxImagePixels;
  const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                             TIFFOpenOptionsFree);
  TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), kMaxAllocation);
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), note_error, this);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), note_warning, this);
  const auto write = [](thandle_t, void*, tmsize_t) -> tmsize_t { return -1; };
  const auto close = [](thandle_t) { return 0; };
  const auto size = [](thandle_t self) -> toff_t { return static_cast<TiffFile*>(self)->bytes_.size(); };
  // "m": no mapping, so that every access goes through `read`, which sees a file end early.
  handle_.reset(
      TIFFClientOpenExt("TIFF", "rm", this, read, write, seek, close, size, nullptr, nullptr, options.get()));
  check(handle_ != nullptr);
}

void TiffFile::check(bool succeeded) const {
  if (read_past_end_) throw truncated("TIFF");
  if (!succeeded || made_up_pixels_) throw damaged("TIFF", last_error_);
}

void TiffFile::check_extent() const {
  const std::uint32_t blocks =
      TIFFIsTiled(handle()) != 0 ? TIFFNumberOfTiles(handle()) : TIFFNumberOfStrips(handle());
  for (std::uint32_t block = 0; block < blocks; ++block) {
    const std::uint64_t start = TIFFGetStrileOffset(handle(), block);
    if (start > bytes_.size() || TIFFGetStrileByteCount(handle(), block) > bytes_.size() - start) {
      throw truncated("TIFF");
    }
  }
}

tmsize_t TiffFile::read(thandle_t self, void* destination, tmsize_t count) {
  auto& file = *static_cast<TiffFile*>(self);
  const tmsize_t given =
      file.bytes_.copy(file.position_, std::span(static_cast<std::byte*>(destination), count));
  file.position_ += given;
  file.read_past_end_ |= given < count;
  return given;
}

toff_t TiffFile::seek(thandle_t self, toff_t offset, int origin) {
  auto& file = *static_cast<TiffFile*>(self);
  if (origin == SEEK_CUR) offset += file.position_;
  if (origin == SEEK_END) offset += file.bytes_.size();
  return file.position_ = offset;
}

int TiffFile::note_error(TIFF*, void* self, const char*, const char* format, va_list arguments) {
  std::array<char, 200> text = {};
  std::vsnprintf(text.data(), text.size(), format, arguments);
  static_cast<TiffFile*>(self)->last_error_ = text.data();
  return 1;  // Handled: libtiff must not go on to its process-wide handler.
}

int TiffFile::note_warning(TIFF* handle, void* self, const char* module, const char* format,
                           va_list arguments) {
  // Most warnings are of unknown tags. But libjpeg, too, only warns when it fills in for corrupt data.
  if (module == nullptr || std::string_view(module) != "JPEGLib") return 1;
  auto& file = *static_cast<TiffFile*>(self);
  if (file.made_up_pixels_) return 1;
  note_error(handle, self, module, format, arguments);
  file.made_up_pixels_ = file.last_error_.find("extraneous") == std::string::npos;
  return 1;
}

}  // namespace thenar
