#pragma once

#include <array>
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

/// The same point in a picture `factor` times as large. Pixels have their centres at whole numbers.
inline Point scaled(Point point, float factor) {
  const Point half_pixel(0.5F, 0.5F);
  return (point + half_pixel) * factor - half_pixel;
}

/// Where the pixels of a grid lie in a picture.
struct Placement {
  Point origin;  ///< Of pixel (0, 0).
  Point right;   ///< The step to the next pixel of a row.
  Point down;

  Point at(float x, float y) const { return origin + right * x + down * y; }
  Placement scaled(float factor) const {
    return {thenar::scaled(origin, factor), right * factor, down * factor};
  }
};

/// The grid's pixels, by bilinear interpolation. The picture's edge is repeated beyond it.
cv::Mat sample(const cv::Mat& pixels, const Placement& grid, cv::Size size);

/// 255 where the grid lies inside a picture of size `frame`.
cv::Mat inside_of(cv::Size frame, const Placement& grid, cv::Size size);

/// The outer corners of a whole picture, clockwise from the top left.
inline std::array<Point, 4> corners_of(cv::Size picture) {
  const Point end = Point(picture) - Point(0.5F, 0.5F);
  return {{{-0.5F, -0.5F}, {end.x, -0.5F}, end, {-0.5F, end.y}}};
}

/// A square in a picture, at any rotation.
struct Square {
  Point centre;
  Point up;  ///< A unit vector; on a hand it points to the fingers.
  float side = 0;

  /// The point `right` and `down` sides from the centre.
  Point at(float right, float down) const { return centre + (right_of(up) * right - up * down) * side; }

  /// Clockwise from the top left, `reach` sides from the centre along each axis.
  std::array<Point, 4> corners(float reach = 0.5F) const {
    return {at(-reach, -reach), at(reach, -reach), at(reach, reach), at(-reach, reach)};
  }

  /// The same square in a picture `factor` times as large.
  Square scaled(float factor) const { return {thenar::scaled(centre, factor), up, side * factor}; }

  /// A grid in which the square is upright, `pixels` wide, and centred on `middle`.
  Placement grid(float pixels, Point middle) const {
    const Point right = right_of(up) * (side / pixels);
    return {at(-middle.x / pixels, -middle.y / pixels), right, right_of(right)};
  }
};

}  // namespace thenar
