#include "hand/cut.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace thenar {
namespace {

const cv::Size kRegionSize(Region::kSide, Region::kSide);

// Region pixels. The rim of a hand is dark in every capture, so it would make strangers alike.
constexpr int kRimWidth = 2;

cv::Mat sample(const cv::Mat& source, const Square& core, int interpolation, int border) {
  const Point right = right_of(core.up) * (core.side / Region::kCoreSide);
  const Point down = right_of(right);
  const Point origin = core.centre - (right + down) * ((Region::kSide - 1) / 2.0F);
  cv::Mat region;
  cv::warpAffine(source, region, cv::Matx23f(right.x, down.x, origin.x, right.y, down.y, origin.y),
                 kRegionSize, interpolation | cv::WARP_INVERSE_MAP, border);
  return region;
}

cv::Rect surroundings(const Square& core) {
  const float reach = 0.5F * (Region::kSide + 6) / Region::kCoreSide;
  return cv::boundingRect(std::array{core.at(-reach, -reach), core.at(reach, -reach), core.at(reach, reach),
                                     core.at(-reach, reach)});
}

cv::Mat sample_without_aliasing(const cv::Mat& luma, Square core) {
  const cv::Rect bounds = surroundings(core) & cv::Rect({}, luma.size());
  core.centre -= Point(bounds.tl());
  cv::Mat patch = luma(bounds);
  // Averaging whole pixels is cheap; it stops where they are still finer than the region's.
  const int reduction = std::max(1, cvFloor(core.side / (1.5F * Region::kCoreSide)));
  if (reduction > 1) {
    const cv::Size reduced = patch.size() / reduction;
    cv::resize(patch(cv::Rect({}, reduced * reduction)), patch, reduced, 0, 0, cv::INTER_AREA);
    core = core.scaled(1.0F / reduction);
  }
  cv::Mat levels;
  patch.convertTo(levels, CV_32F);
  // Bilinear sampling blurs too, which is enough up to this many source pixels to one of the region.
  constexpr float kAliasFreeRatio = 1.4F;
  const float excess = squared(core.side / Region::kCoreSide) - squared(kAliasFreeRatio);
  if (excess > 0.5F) cv::GaussianBlur(levels, levels, {5, 5}, std::sqrt(excess / 6));
  return sample(levels, core, cv::INTER_LINEAR, cv::BORDER_REPLICATE);
}

}  // namespace

Cutout cut_from_hand(const Picture& picture, const LocatedHand& hand) {
  // As many as the engine has cells. Asking for more would often decode a JPEG a second time.
  constexpr float kEnoughPixelsAcross = 64;
  const Level luma = picture.luma(std::max(1, cvFloor(hand.body.side / kEnoughPixelsAcross)));
  Cutout cutout{sample_without_aliasing(luma.pixels, hand.body.scaled(1.0F / luma.reduction)),
                sample(hand.mask.pixels, hand.body.scaled(1.0F / hand.mask.reduction), cv::INTER_NEAREST,
                       cv::BORDER_CONSTANT)};
  cv::erode(cutout.known, cutout.known, cv::Mat(), {-1, -1}, kRimWidth);
  return cutout;
}

Cutout cut_from_crop(const Picture& picture) {
  const int shorter_side = std::min(picture.size().width, picture.size().height);
  cv::Mat levels;
  picture.luma(std::max(1, shorter_side / Region::kCoreSide)).pixels.convertTo(levels, CV_32F);
  Cutout cutout{cv::Mat::zeros(kRegionSize, CV_32F), cv::Mat::zeros(kRegionSize, CV_8U)};
  cv::resize(levels, cutout.levels(kRegionCore), kRegionCore.size(), 0, 0,
             shorter_side >= Region::kCoreSide ? cv::INTER_AREA : cv::INTER_LINEAR);
  cutout.known(kRegionCore) = 255;
  return cutout;
}

Region to_region(const Cutout& cutout) {
  // A glint or a dead pixel is clipped at this many standard deviations, so it cannot take the range.
  constexpr double kWidestSpread = 5;
  cv::Scalar mean;
  cv::Scalar spread;
  cv::meanStdDev(cutout.levels, mean, spread, cutout.known);
  double low = 0;
  double high = 0;
  cv::minMaxLoc(cutout.levels, &low, &high, nullptr, nullptr, cutout.known);
  low = std::max(low, mean[0] - kWidestSpread * spread[0]);
  high = std::min(high, mean[0] + kWidestSpread * spread[0]);

  const double gain = 254 / std::max(high - low, 1e-3);
  cv::Mat stretched;
  cutout.levels.convertTo(stretched, CV_8U, gain, 1 - gain * low);
  Region region;
  cv::Mat(cv::max(stretched, 1)).copyTo(cv::Mat(kRegionSize, CV_8U, region.pixels.data()), cutout.known);
  return region;
}

}  // namespace thenar
