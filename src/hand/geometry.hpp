#pragma once

#include <cmath>
#include <numbers>
#include <opencv2/core/mat.hpp>

namespace thenar {

using Point = cv::Point2f;

constexpr float radians(float degrees) { return degrees * std::numbers::pi_v<float> / 180; }
constexpr float squared(float value) { return value * value; }

inline float length(Point vector) { return std::sqrt(vector.dot(vector)); }
inline Point unit(Point vector) { return vector / std::max(length(vector), 1e-6F); }

/// A quarter turn clockwise as the picture is seen: from up to right.
inline Point right_of(Point vector) { return {-vector.y, vector.x}; }

inline Point turned(Point vector, float clockwise) {
  return vector * std::cos(clockwise) + right_of(vector) * std::sin(clockwise);
}

/// The clockwise turn that takes `from` to `to`, between -π and π.
inline float angle_between(Point from, Point to) { return std::atan2(right_of(from).dot(to), from.dot(to)); }

/// The 8-bit pixel nearest to a point, or `outside` beyond the frame.
inline int pixel_at(const cv::Mat& pixels, Point point, int outside = 0) {
  const cv::Point nearest = point;
  return cv::Rect({}, pixels.size()).contains(nearest) ? pixels.at<uchar>(nearest) : outside;
}

/// A square in a picture, at any rotation.
struct Square {
  Point centre;
  Point up;  ///< A unit vector; on a hand it points to the fingers.
  float side = 0;

  /// The point `right` and `down` sides from the centre.
  Point at(float right, float down) const { return centre + (right_of(up) * right - up * down) * side; }

  /// The same square in a picture `factor` times as large.
  Square scaled(float factor) const {
    const Point half_pixel(0.5F, 0.5F);
    return {(centre + half_pixel) * factor - half_pixel, up, side * factor};
  }
};

}  // namespace thenar
