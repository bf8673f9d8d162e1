#pragma once

// clang-format off: each of these needs the one before it.
#include <cstdio>
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <array>
#include <csetjmp>
#include <string>

namespace thenar {

/// Stands in for libjpeg's own error handler, which prints, and ends the process.
class JpegTrap : public jpeg_error_mgr {
 public:
  JpegTrap() {
    jpeg_std_error(this);
    error_exit = [](j_common_ptr codec) { std::longjmp(static_cast<JpegTrap*>(codec->err)->landing_, 1); };
    emit_message = [](j_common_ptr codec, int level) {
      const bool is_warning = level < 0;
      if (is_warning && !leaves_pixels_intact(codec->err->msg_code)) codec->err->error_exit(codec);
    };
  }

  /// False if libjpeg failed during `calls`. It leaves them by `longjmp`, so they must own nothing.
  template <typename Calls>
  bool run(const Calls& calls) {
    if (setjmp(landing_) != 0) return false;
    calls();
    return true;
  }

  /// libjpeg's words for the last failure.
  std::string cause() {
    jpeg_common_struct codec = {.err = this};
    std::array<char, JMSG_LENGTH_MAX> text = {};
    format_message(&codec, text.data());
    return text.data();
  }

 private:
  // Webcams and phones provoke these. After any other warning libjpeg would make pixels up.
  static bool leaves_pixels_intact(int warning) {
    return warning == JWRN_EXTRANEOUS_DATA || warning == JWRN_JFIF_MAJOR || warning == JWRN_ADOBE_XFORM ||
           warning == JWRN_NOT_SEQUENTIAL;
  }

  std::jmp_buf landing_ = {};
};

}  // namespace thenar
