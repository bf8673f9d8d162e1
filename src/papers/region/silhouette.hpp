#pragma once

#include <optional>
#include <vector>

#include "hand/geometry.hpp"

namespace thenar::papers {

/// A closed border that runs anticlockwise as the picture is seen, about one pixel a step.
class Outline {
 public:
  explicit Outline(const std::vector<cv::Point>& border) : points_(border.begin(), border.end()) {}

  int size() const { return static_cast<int>(points_.size()); }
  /// Any index is valid: the border wraps round.
  Point operator[](int index) const { return points_[(index % size() + size()) % size()]; }
  const std::vector<Point>& points() const { return points_; }

 private:
  std::vector<Point> points_;
};

/// The shape of something that may be a hand.
struct Silhouette {
  cv::Mat foreground;  ///< 255 on every pixel that passed the threshold.
  cv::Mat mask;        ///< 255 inside the outline.
  Outline outline;
  Point centre;      ///< Of the largest circle inside the outline.
  float radius = 0;  ///< Of that circle: about half the width of a palm.

  /// The distance from a point on the hand to its edge or to the frame; 0 from a point off the hand.
  float run_to_edge(Point from, Point direction) const;
  /// Whether a point of the outline is where the picture ends, not where the hand does.
  bool on_frame(Point point) const;
};

/// The largest shape in a binary picture, unless it is too small to be a hand or fills the frame.
std::optional<Silhouette> find_silhouette(const cv::Mat& foreground);

}  // namespace thenar::papers
