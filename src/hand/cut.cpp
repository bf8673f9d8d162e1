#include "hand/cut.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "hand/banding.hpp"

namespace thenar {
namespace {

const cv::Size kRegionSize(Region::kSide, Region::kSide);

Placement grid_of(const Square& core) {
  constexpr float kMiddle = (Region::kSide - 1) / 2.0F;
  return core.grid(Region::kCoreSide, {kMiddle, kMiddle});
}

cv::Rect surroundings(const Square& core) {
  const float reach = 0.5F * (Region::kSide + 6) / Region::kCoreSide;
  return cv::boundingRect(core.corners(reach));
}

cv::Mat sample_without_aliasing(const cv::Mat& luma, Square core) {
  // Averaging whole pixels is cheap; it stops where they are still finer than the region's.
  const int reduction = std::max(1, cvFloor(core.side / (1.5F * Region::kCoreSide)));
  const cv::Rect bounds = surroundings(core) & cv::Rect({}, luma.size());
  if (std::min(bounds.width, bounds.height) < reduction) return cv::Mat::zeros(kRegionSize, CV_32F);
  core.centre -= Point(bounds.tl());
  cv::Mat patch = luma(bounds);
  if (reduction > 1) {
    const cv::Size reduced = patch.size() / reduction;
    cv::resize(patch(cv::Rect({}, reduced * reduction)), patch, reduced, 0, 0, cv::INTER_AREA);
    core = core.scaled(1.0F / reduction);
  }
  cv::Mat levels;
  patch.convertTo(levels, CV_32F);
  remove_banding(levels);
  // Bilinear sampling blurs too, which is enough up to this many source pixels to one of the region.
  constexpr float kAliasFreeRatio = 1.4F;
  const float excess = squared(core.side / Region::kCoreSide) - squared(kAliasFreeRatio);
  if (excess > 0.5F) cv::GaussianBlur(levels, levels, {5, 5}, std::sqrt(excess / 6));
  return sample(levels, grid_of(core), kRegionSize);
}

}  // namespace

float Cutout::share_of_skin(const cv::Mat& marks) const {
  return static_cast<float>(cv::countNonZero(marks(kRegionCore) & known(kRegionCore))) /
         std::max(cv::countNonZero(known(kRegionCore)), 1);
}

Square region_of(const LocatedHand& hand, Trait trait) {
  if (trait == Trait::palm) return hand.body;
  // Veins slide far with the skin, and a larger region can follow them further.
  constexpr float kVeinSides = 1.15F;
  // On the back of an open hand the knuckles lie behind the webs, and the veins behind the knuckles.
  const float back = hand.grip == Grip::open ? 0.12F : 0;
  return {hand.body.at(0, back), hand.body.up, hand.body.side * kVeinSides};
}

Cutout cut_from_hand(const Picture& picture, const Square& core, const HandMask& mask) {
  // As many as the engine has cells. Asking for more would often decode a JPEG a second time.
  constexpr float kEnoughPixelsAcross = 64;
  // Log odds. The rim of a hand is dark in every capture, so it would make strangers alike.
  constexpr float kClearOfTheRim = 1;
  const Level luma = picture.luma(std::max(1, cvFloor(core.side / kEnoughPixelsAcross)));
  const Placement grid = grid_of(core);
  const cv::Mat in_frame = inside_of(picture.size(), grid, kRegionSize);
  return {sample_without_aliasing(luma.pixels, core.scaled(1.0F / luma.reduction)), in_frame,
          mask.where_over(kClearOfTheRim, grid, kRegionSize) & in_frame};
}

Cutout cut_from_crop(const Picture& picture) {
  const int shorter_side = std::min(picture.size().width, picture.size().height);
  cv::Mat levels;
  picture.luma(std::max(1, shorter_side / Region::kCoreSide)).pixels.convertTo(levels, CV_32F);
  cv::resize(levels, levels, kRegionCore.size(), 0, 0,
             shorter_side >= Region::kCoreSide ? cv::INTER_AREA : cv::INTER_LINEAR);
  remove_banding(levels);
  Cutout cutout{.in_frame = cv::Mat::zeros(kRegionSize, CV_8U)};
  const auto with_margin = [&](cv::BorderTypes border) {
    cv::Mat wider;
    cv::copyMakeBorder(levels, wider, Region::kMargin, Region::kMargin, Region::kMargin, Region::kMargin,
                       border);
    return wider;
  };
  // Slopes run on into the margin, so that filters find no crease at the crop's edge.
  cutout.levels = 2 * with_margin(cv::BORDER_REPLICATE) - with_margin(cv::BORDER_REFLECT_101);
  cutout.in_frame(kRegionCore) = 255;
  cutout.known = cutout.in_frame.clone();
  return cutout;
}

Region to_region(const Cutout& cutout, bool mirrored) {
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
  cv::Mat pixels(kRegionSize, CV_8U, region.pixels.data());
  cv::Mat(cv::max(stretched, 1)).copyTo(pixels, cutout.known);
  if (mirrored) cv::flip(pixels, pixels, 1);
  return region;
}

}  // namespace thenar
