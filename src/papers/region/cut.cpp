#include "papers/region/cut.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <opencv2/imgproc.hpp>

#include "image/picture.hpp"
#include "image/shrink.hpp"

namespace thenar::papers {
namespace {

// Pixels across the region. Under this it cannot fill the 32×32 grid of either method.
constexpr int kLeastSide = 32;

cv::Mat filtered(const cv::Mat& pixels, int median_window) {
  cv::Mat median;
  if (median_window > 1) cv::medianBlur(pixels, median, median_window);
  cv::Mat levels;
  (median.empty() ? pixels : median).convertTo(levels, CV_32F);
  return levels;
}

cv::Mat cut_crop(const Picture& picture, int median_window) {
  const int shorter = std::min(picture.size().width, picture.size().height);
  return resized(filtered(picture.luma(shorter / kRegionSide).pixels, median_window), kRegionSide);
}

cv::Mat cut_square(const Picture& picture, const Site& site, int median_window) {
  // Pixels across: as accurate as any finer, and a JPEG is seldom decoded again. A median wipes out more.
  const float enough = median_window > 1 ? 100 : 80;
  const int reduction =
      static_cast<int>(std::bit_floor(std::max<unsigned>(1, cvFloor(site.square.side / enough))));
  const Level luma = picture.luma(reduction);
  const int further = reduction / luma.reduction;
  Square square = site.square.scaled(1.0F / luma.reduction);
  const float reach =
      0.5F + 4.0F * further / square.side;  // The filters read a few pixels beyond the square.
  const cv::Rect bounds = cv::boundingRect(square.corners(reach)) & cv::Rect({}, luma.pixels.size());
  square.centre -= Point(bounds.tl());
  square = square.scaled(1.0F / further);

  constexpr float kMiddle = (kRegionSide - 1) / 2.0F;
  return sample(filtered(shrink(luma.pixels(bounds), further), median_window),
                square.grid(kRegionSide, {kMiddle, kMiddle}), {kRegionSide, kRegionSide});
}

float share_in_picture(const Square& square, cv::Size picture) {
  constexpr int kSamples = 10;
  constexpr float kMiddle = (kSamples - 1) / 2.0F;
  const cv::Mat inside = inside_of(picture, square.grid(kSamples, {kMiddle, kMiddle}), {kSamples, kSamples});
  return static_cast<float>(cv::countNonZero(inside)) / (kSamples * kSamples);
}

cv::Mat without_shading(const cv::Mat& region) {
  // The shading is smooth, so it is found on a small copy. Its scale is a few widths of a vein.
  constexpr int kSmallSide = 64;
  constexpr double kShadingScale = 5;
  cv::Mat shading;
  cv::GaussianBlur(resized(region, kSmallSide), shading, {}, kShadingScale);
  cv::resize(shading, shading, region.size());
  return region - shading;
}

// Levelling would stretch the noise of an empty picture to full contrast.
bool is_blank(const cv::Mat& region) {
  // Grey levels of curvature at 64×64. The steps of a rounded gradient and ordinary noise stay under this.
  constexpr double kLeastCurvature = 0.1;
  cv::Mat curvature;
  cv::GaussianBlur(resized(region, 64), curvature, {}, 1.5);
  cv::Laplacian(curvature, curvature, CV_32F);
  const cv::Mat inner = curvature(cv::Rect(6, 6, 52, 52));
  return cv::norm(inner, cv::NORM_L1) < kLeastCurvature * static_cast<double>(inner.total());
}

bool lines_are_dark(const Capture& capture, const Site& site, VeinContrast veins) {
  if (capture.trait == Trait::palm || veins == VeinContrast::dark) return true;
  return veins == VeinContrast::automatic && site.fist && capture.image.picture().temperatures().empty();
}

}  // namespace

Result<cv::Mat> cut_region(const Capture& capture, const Site& site, VeinContrast veins, int median_window) {
  const Picture& picture = capture.image.picture();
  const bool crop = site.source == RegionSource::crop;
  if ((crop ? std::min(picture.size().width, picture.size().height) : site.square.side) < kLeastSide) {
    return Refusal{
        RefusalReason::too_far,
        fmt::format("The region is under {} pixels across: move the hand closer to the camera.", kLeastSide)};
  }
  // Neither method can leave out what is missing: the edge of the picture is repeated in its place.
  constexpr float kLeastShareInPicture = 0.7F;
  if (!crop && share_in_picture(site.square, picture.size()) < kLeastShareInPicture)
    return Refusal{RefusalReason::cut_off, "The hand is cut off: move it toward the middle of the picture."};

  cv::Mat region = crop ? cut_crop(picture, median_window) : cut_square(picture, site, median_window);
  if (is_blank(region))
    return Refusal{RefusalReason::featureless, "The region is blank: check the focus and the light."};
  if (lines_are_dark(capture, site, veins)) region *= -1;
  if (capture.mirrored != (capture.trait == Trait::vein)) cv::flip(region, region, 1);
  return region;
}

cv::Mat levelled(const cv::Mat& region) {
  const cv::Mat detail = without_shading(region);
  cv::Scalar mean;
  cv::Scalar deviation;
  cv::meanStdDev(detail, mean, deviation);
  return (detail - mean[0]) / std::max(deviation[0], 1e-6);
}

cv::Mat resized(const cv::Mat& square, int side) {
  cv::Mat result;
  cv::resize(square, result, {side, side}, 0, 0,
             std::min(square.cols, square.rows) >= side ? cv::INTER_AREA : cv::INTER_CUBIC);
  return result;
}

}  // namespace thenar::papers
