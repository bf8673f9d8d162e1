#include "synth/coverage.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace thenar::synth {
namespace {

// A power of two, as is the step of a crossing, so that a row's crossings cancel exactly.
constexpr int kScansPerRow = 8;
constexpr float kCrossingSteps = 64;

// Notes, where each scan line crosses the edge, by how much the coverage changes from there rightward.
void note_crossings(cv::Mat1f& changes, cv::Point2f from, cv::Point2f to) {
  const auto first_scan_below = [&](float y) {
    return std::clamp(cvCeil((y + 0.5F) * kScansPerRow - 0.5F), 0, changes.rows * kScansPerRow);
  };
  const float change = (to.y > from.y ? 1.0F : -1.0F) / kScansPerRow;
  const int end = first_scan_below(std::max(from.y, to.y));
  for (int scan = first_scan_below(std::min(from.y, to.y)); scan < end; ++scan) {
    const float y = (scan + 0.5F) / kScansPerRow - 0.5F;
    const float share = std::clamp((y - from.y) / (to.y - from.y), 0.0F, 1.0F);
    const float x = std::max(mix(from, to, share).x + 0.5F, 0.0F);
    const int column = cvFloor(x);
    const float spill = cvRound((x - column) * kCrossingSteps) / kCrossingSteps;
    float* row = changes[scan / kScansPerRow];
    if (column < changes.cols) row[column] += change * (1 - spill);
    if (column + 1 < changes.cols) row[column + 1] += change * spill;
  }
}

}  // namespace

// cv::fillPoly widens a shape by most of a pixel, which would close the gaps between thermal fingers.
cv::Mat1f coverage_of(const Path& outline, const Camera& camera, float blur) {
  cv::Mat1f coverage = cv::Mat1f::zeros(camera.frame());
  cv::Point2f from = camera.project(outline.back());
  for (const Point place : outline) {
    const cv::Point2f to = camera.project(place);
    note_crossings(coverage, from, to);
    from = to;
  }
  for (int y = 0; y < coverage.rows; ++y) {
    float* const end = coverage[y] + coverage.cols;
    float inside = 0;
    for (float* run = coverage[y]; run != end;) {
      inside += *run;
      float* next = std::find_if(run + 1, end, [](float change) { return change != 0; });
      std::fill(run, next, std::abs(inside));
      run = next;
    }
  }
  const int taps = 2 * cvCeil(2 * blur) + 1;
  if (blur > 0) cv::GaussianBlur(coverage, coverage, {taps, taps}, blur);
  return coverage;
}

}  // namespace thenar::synth
