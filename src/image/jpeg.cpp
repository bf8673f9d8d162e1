#include "image/jpeg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <opencv2/core.hpp>
#include <span>
#include <utility>
#include <vector>

#include "image/colour.hpp"
#include "image/faults.hpp"
#include "image/flir.hpp"
#include "image/jpeg_coefficients.hpp"
#include "image/jpeg_trap.hpp"
#include "image/orientation.hpp"
#include "image/shrink.hpp"

namespace thenar {
namespace {

// A block of 8 by 8 pixels can be decoded to a single one, and no smaller.
constexpr int kMaxDecoderReduction = 8;

// A scan of a few bytes can cost a pass over the whole picture. Encoders write about ten, and libjpeg's own
// tools take no more than this.
constexpr int kMaxScans = 100;

// Holds EXIF, and FLIR's raw data.
constexpr int kApp1Marker = JPEG_APP0 + 1;

enum class Channels { luma, as_stored };

cv::Mat rgb_from_inks(cv::Mat inks, bool are_inverted) {
  if (!are_inverted) cv::bitwise_not(inks, inks);
  cv::Mat_<cv::Vec3b> rgb(inks.size());
  std::transform(inks.begin<cv::Vec4b>(), inks.end<cv::Vec4b>(), rgb.begin(), [](const cv::Vec4b& light) {
    return cv::Vec3b(light[0], light[1], light[2]) * (light[3] / 255.0);
  });
  return rgb;
}

// Hands libjpeg a file piece by piece, and keeps the pieces.
class JpegInput : public jpeg_source_mgr {
 public:
  explicit JpegInput(const Source& file) : jpeg_source_mgr{}, file_(file) {
    bytes_.reserve(file.size());  // No memory is used until it is written to.
    init_source = term_source = [](j_decompress_ptr) {};
    resync_to_restart = jpeg_resync_to_restart;
    fill_input_buffer = [](j_decompress_ptr codec) -> boolean {
      if (!static_cast<JpegInput*>(codec->src)->read_on(0)) ERREXIT(codec, JWRN_JPEG_EOF);
      return TRUE;
    };
    skip_input_data = [](j_decompress_ptr codec, long count) {
      auto& input = *static_cast<JpegInput*>(codec->src);
      const std::size_t at_hand = std::clamp<long>(count, 0, input.bytes_in_buffer);
      input.next_input_byte += at_hand;
      input.bytes_in_buffer -= at_hand;
      if (std::cmp_less(at_hand, count) && !input.read_on(count - at_hand)) ERREXIT(codec, JWRN_JPEG_EOF);
    };
  }

  Bytes take_bytes() {
    bytes_.shrink_to_fit();
    return std::move(bytes_);
  }

 private:
  // False unless there is more than what is to be skipped.
  bool read_on(std::size_t skipped) noexcept {
    constexpr std::size_t kPieceBytes = 1 << 18;
    const std::size_t start = bytes_.size();
    bytes_.resize(std::min<std::uint64_t>(start + skipped + kPieceBytes, file_.size()));
    const std::size_t given = file_.copy(start, std::span(bytes_).subspan(start));
    bytes_.resize(start + given);
    if (given <= skipped) return false;
    next_input_byte = reinterpret_cast<const JOCTET*>(&bytes_[start + skipped]);
    bytes_in_buffer = given - skipped;
    return true;
  }

  const Source& file_;
  Bytes bytes_;
};

// Good for one `decode`.
class JpegDecoder {
 public:
  // From `input`, or without one from `bytes`.
  JpegDecoder(JpegInput* input, ByteSpan bytes) {
    call([&] {
      jpeg_create_decompress(&codec_);
      codec_.progress = &scan_limit_;
      codec_.src = input;
      if (input == nullptr)
        jpeg_mem_src(&codec_, reinterpret_cast<const JOCTET*>(bytes.data()), bytes.size());
      coefficients_.serve(codec_);
      jpeg_save_markers(&codec_, kApp1Marker, 0xFFFF);
      jpeg_read_header(&codec_, TRUE);
    });
    stored_size_ = checked_size(codec_.image_width, codec_.image_height);
    orientation_ = find_orientation();
  }

  cv::Size size() const {
    return orientation_.transpose ? cv::Size(stored_size_.height, stored_size_.width) : stored_size_;
  }

  // Valid until `decode`.
  std::vector<std::span<const std::byte>> app1_segments() const {
    std::vector<std::span<const std::byte>> segments;
    for (const auto* marker = codec_.marker_list; marker != nullptr; marker = marker->next) {
      segments.push_back(std::as_bytes(std::span(marker->data, marker->data_length)));
    }
    return segments;
  }

  // Upright, and reduced by a power of two.
  cv::Mat decode(int reduction, Channels channels) {
    const int decoder_reduction = std::min(reduction, kMaxDecoderReduction);
    const cv::Mat stored = read_pixels(decoder_reduction, channels);
    coefficients_ = {};
    // libjpeg gives a last pixel for a square that the edge cuts short. Turning may bring that edge to the
    // origin, so the pixel stays only if it is more than half there.
    const cv::Size margin(decoder_reduction - 1, decoder_reduction - 1);
    const cv::Size nearest = reduced_size(stored_size_ + reduced_size(margin, 2), decoder_reduction);
    const cv::Mat shown = upright(stored(cv::Rect({}, nearest)), orientation_);
    return shrink(shown(cv::Rect({}, reduced_size(size(), decoder_reduction))),
                  reduction / decoder_reduction);
  }

 private:
  struct Codec : jpeg_decompress_struct {
    ~Codec() { jpeg_destroy_decompress(this); }
  };

  static void limit_scans(j_common_ptr codec) {
    if (reinterpret_cast<j_decompress_ptr>(codec)->input_scan_number > kMaxScans)
      codec->err->error_exit(codec);
  }

  template <typename Calls>
  void call(const Calls& calls) {
    if (trap_.run(calls)) return;
    if (codec_.input_scan_number > kMaxScans) {
      throw unsupported(fmt::format("a JPEG with more than {} scans", kMaxScans));
    }
    switch (trap_.msg_code) {
      case JWRN_JPEG_EOF:
        throw truncated("JPEG");
      case JWRN_HIT_MARKER:
        throw damaged("JPEG", "its pixels are truncated or corrupt");
      case JERR_OUT_OF_MEMORY:
        throw std::bad_alloc();
      case JERR_BAD_PRECISION:
      case JERR_SOF_UNSUPPORTED:
        throw unsupported("12-bit, lossless or hierarchical JPEG");
      case JERR_IMAGE_TOO_BIG:
        checked_size(codec_.image_width, codec_.image_height);
        [[fallthrough]];
      default:
        throw damaged("JPEG", trap_.cause());
    }
  }

  Orientation find_orientation() const {
    for (const auto content : app1_segments()) {
      if (as_text(content).starts_with("Exif")) return orientation_from_exif(content);
    }
    return {};
  }

  cv::Mat read_pixels(int reduction, Channels channels) {
    const bool is_inks = codec_.out_color_space == JCS_CMYK;
    if (!is_inks) {
      const bool wants_grey = channels == Channels::luma || codec_.num_components == 1;
      codec_.out_color_space = wants_grey ? JCS_GRAYSCALE : JCS_RGB;
    }
    codec_.scale_denom = reduction;
    call([&] { jpeg_start_decompress(&codec_); });
    cv::Mat pixels(codec_.output_height, codec_.output_width, CV_8UC(codec_.output_components));
    call([&] {
      while (codec_.output_scanline < codec_.output_height) {
        JSAMPLE* row = pixels.ptr(codec_.output_scanline);
        jpeg_read_scanlines(&codec_, &row, 1);
      }
      jpeg_finish_decompress(&codec_);
    });
    if (is_inks) pixels = rgb_from_inks(pixels, codec_.saw_Adobe_marker != 0);
    return channels == Channels::luma ? luma_of(pixels) : pixels;
  }

  JpegTrap trap_;
  JpegCoefficients coefficients_;
  jpeg_progress_mgr scan_limit_ = {.progress_monitor = limit_scans};
  Codec codec_ = {{.err = &trap_}};
  cv::Size stored_size_;
  Orientation orientation_;
};

}  // namespace

Picture picture_from_jpeg(const Source& file) {
  JpegInput input(file);
  JpegDecoder decoder(&input, {});
  if (auto thermal = picture_from_flir(decoder.app1_segments())) {
    decoder.decode(kMaxDecoderReduction, Channels::luma);  // Only to find out whether the file is whole.
    return *std::move(thermal);
  }
  const cv::Mat overview = decoder.decode(overview_reduction(decoder.size()), Channels::as_stored);
  const auto decode_luma = [bytes = std::make_shared<const Bytes>(input.take_bytes())](int max_reduction) {
    const int reduction = std::bit_floor<unsigned>(std::min(max_reduction, kMaxDecoderReduction));
    return Level{JpegDecoder(nullptr, *bytes).decode(reduction, Channels::luma), reduction};
  };
  return {decoder.size(), overview, luma_of(overview), decode_luma};
}

}  // namespace thenar
