#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>

#include "synth/coverage.hpp"
#include "synth/marks.hpp"

namespace thenar::synth {
namespace {

const Path kTriangle{{-0.5F, -0.4F}, {0.6F, -0.3F}, {0.1F, 0.5F}};

Camera camera_on_triangle() {
  Dice pose(1);
  return {{.frame = {200, 150}, .palm_share = 0.6F}, kTriangle, pose, 1};
}

TEST(SyntheticCoverage, SumsToTheAreaOfTheOutline) {
  const Camera camera = camera_on_triangle();
  Path seen = kTriangle;
  for (Point& corner : seen) corner = camera.project(corner);
  EXPECT_NEAR(cv::sum(coverage_of(kTriangle, camera, 0))[0], cv::contourArea(seen), 1);
}

TEST(SyntheticCoverage, IsWholeUnderAnOutlineLargerThanTheFrame) {
  const cv::Mat1f coverage = coverage_of({{-5, -5}, {5, -5}, {5, 5}, {-5, 5}}, camera_on_triangle(), 0);
  EXPECT_EQ(cv::countNonZero(coverage != 1), 0);
}

TEST(SyntheticMarks, ABroadLineIsPaintedAtItsStrength) {
  const Marks marks{.lines = {{{{-5, 0}, 0.2F, 3}, {{5, 0}, 0.2F, 3}}}};
  EXPECT_NEAR(cv::norm(paint(marks, camera_on_triangle(), 0.5F), cv::NORM_INF), 3, 0.1);
}

TEST(SyntheticMarks, AreAsStrongAtTheEdgeOfTheFrameAsInside) {
  const Camera odd_width = camera_on_triangle().resized({197, 148});
  EXPECT_LT(cv::norm(paint({.spots = {{{0, 0}, 1000, 1}}}, odd_width, 0.5F) - 1, cv::NORM_INF), 1e-3);
}

TEST(SyntheticMarks, BlurSpreadsThemAndKeepsTheirSum) {
  Marks marks{.spots = {{{0, 0.2F}, 0.05F, 1}}};
  marks.add_tapered({{-0.2F, 0}, {0, 0.05F}, {0.2F, 0}}, 0.02F, 1);
  const cv::Mat1f sharp = paint(marks, camera_on_triangle(), 0.5F);
  const cv::Mat1f blurred = paint(marks, camera_on_triangle(), 3);
  EXPECT_LT(cv::norm(blurred, cv::NORM_INF), cv::norm(sharp, cv::NORM_INF) / 2);
  EXPECT_NEAR(cv::sum(blurred)[0] / cv::sum(sharp)[0], 1, 0.05);
}

}  // namespace
}  // namespace thenar::synth
