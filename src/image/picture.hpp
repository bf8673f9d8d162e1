#pragma once

#include <functional>
#include <opencv2/core/mat.hpp>

namespace thenar {

/// A picture at 1/`reduction` of its size: pixel (x, y) covers the square of full-size pixels that starts at
/// (x, y) × `reduction`. Squares that the right or bottom edge cuts short are left out. In a file that EXIF
/// turns or mirrors, the squares may lie up to 4 full-size pixels off, unless its sides are multiples of 8.
struct Level {
  cv::Mat pixels;     ///< May be shared with the picture, and rows may be padded. Do not write to it.
  int reduction = 1;  ///< A power of two.
};

/// What an `Image` holds. Recognition needs a small view of everything and a finer one of the region alone,
/// so a JPEG is decoded small, and again only if the hand turns out to be small in the frame.
/// It never changes, so any number of threads may use it at once.
class Picture {
 public:
  /// Gives luma reduced by its argument or less.
  using FinerLuma = std::function<Level(int max_reduction)>;

  /// From full-size pixels: CV_8UC1, CV_16UC1, or CV_8UC3 in RGB order. Keeps no reference to them.
  explicit Picture(const cv::Mat& pixels);

  /// From parts, which it keeps. `overview` and `overview_luma` are reduced by `overview_reduction(size)`.
  Picture(cv::Size size, cv::Mat overview, cv::Mat overview_luma, FinerLuma finer_luma);
  Picture(const cv::Mat& full_luma, cv::Mat overview, cv::Mat overview_luma);

  /// From full-size CV_8UC1 or CV_16UC1 pixels, which it keeps.
  static Picture adopt_grey(const cv::Mat& pixels);

  /// From full-size CV_32FC1 in °C and the same as CV_16UC1 in centikelvin, which it keeps.
  static Picture adopt_temperatures(cv::Mat celsius, const cv::Mat& centikelvin);

  cv::Size size() const { return size_; }

  /// The whole picture, reduced as far as leaves its longer side 320 pixels or more. Same types as above.
  const Level& overview() const { return overview_; }

  /// Luma (CV_8UC1 or CV_16UC1) reduced by `max_reduction` or less, whichever is cheapest to give.
  /// A JPEG is decoded again on each call that asks for more than the overview holds.
  Level luma(int max_reduction) const;

  /// CV_32FC1 in °C at full size, all finite; empty if the picture holds no temperatures. If it does, its
  /// overview and luma are CV_16UC1 in centikelvin, clamped.
  const cv::Mat& temperatures() const { return temperatures_; }

  /// Whether the colours are a thermal camera's palette, so that luma says nothing reliable about heat.
  /// Worked out on each call.
  bool is_false_colour() const;

 private:
  cv::Size size_;
  Level overview_;
  cv::Mat overview_luma_;
  FinerLuma finer_luma_;
  cv::Mat temperatures_;
};

}  // namespace thenar
