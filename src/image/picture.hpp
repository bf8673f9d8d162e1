#pragma once

#include <opencv2/core/mat.hpp>

namespace thenar {

/// A picture at 1/`reduction` of its size: pixel (x, y) covers the square of full-size pixels that starts at
/// (x, y) × `reduction`.
struct Level {
  cv::Mat pixels;
  int reduction = 1;  ///< A power of two.
};

/// What an `Image` holds. Recognition needs a small view of everything and a finer one of the region alone,
/// so a JPEG is decoded small, and again only if the hand turns out to be small in the frame.
class Picture {
 public:
  /// From full-size pixels: CV_8UC1, CV_16UC1, or CV_8UC3 in RGB order. Keeps no reference to them.
  explicit Picture(const cv::Mat& pixels);

  cv::Size size() const { return size_; }

  /// The whole picture, reduced as far as leaves its longer side 320 pixels or more. Same types as above.
  const Level& overview() const { return overview_; }

  /// Luma (CV_8UC1 or CV_16UC1) reduced by `max_reduction` or less, whichever is cheapest to give.
  Level luma(int max_reduction) const;

 private:
  cv::Size size_;
  Level overview_;
  cv::Mat full_luma_;
};

}  // namespace thenar
