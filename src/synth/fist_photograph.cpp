#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "synth/coverage.hpp"
#include "synth/relief.hpp"
#include "synth/scene.hpp"
#include "synth/sensor_noise.hpp"
#include "synth/veins.hpp"

namespace thenar::synth {
namespace {

constexpr float kBlack = 3;            // Grey levels.
constexpr float kNoise = 1.1F;         // Grey levels.
constexpr float kScattering = 0.009F;  // Palm widths by which the skin blurs what lies under it.

// The knuckles and the tendons that run to them. Heights in palm widths.
Marks bones_of(const Anatomy& anatomy) {
  const float leanness = 2 - anatomy.fleshiness;
  Marks bones;
  for (const Limb& finger : anatomy.fingers) {
    const Point knuckle = finger.base - Point(0, 0.05F);
    const Point wrist(0.3F * knuckle.x, kWrist);
    bones.spots.push_back({knuckle, 0.15F, 0.03F * leanness});
    bones.lines.push_back(
        {{wrist, 0.09F, 0}, {mix(wrist, knuckle, 0.6F), 0.09F, 0.002F}, {knuckle, 0.1F, 0.014F * leanness}});
  }
  return bones;
}

// The lamps sit round the lens, so the fist darkens wherever it curves away.
cv::Mat1f lighting_of(const Scene& scene, cv::Point2f lamp) {
  const Camera view = shading_view(scene.camera);
  const cv::Mat1f coverage = coverage_of(scene.outline, view, 0);
  const Marks bones = bones_of(scene.anatomy);
  const cv::Mat1f shading = shading_of(relief_of(coverage, bones, view), lamp, view);
  // Skin drawn tight over bone holds little blood, and shines.
  constexpr double kShinePerHeight = 7;
  const cv::Mat1f brightness =
      0.45 + 0.55 * softened(coverage, 0.2F * view.scale()) + kShinePerHeight * paint(bones, view, 0.5F);
  cv::Mat1f lighting;
  cv::resize(shading.mul(brightness), lighting, scene.camera.frame());
  return lighting;
}

}  // namespace

cv::Mat photograph_fist(const Scene& scene) {
  Dice dice = scene.capture.about(Topic::conditions);
  const float white = 200 + dice.within(18 * scene.change);
  const float vein_darkness = 0.29F + dice.within(0.04F * scene.change);
  const float blur = 0.9F + dice.between(0, 0.5F * scene.change);
  const cv::Mat1f coverage = coverage_of(scene.outline, scene.camera, blur);
  const cv::Mat1f veins = paint(make_veins(scene.anatomy, scene.hand.about(Topic::veins)), scene.camera,
                                std::hypot(blur, kScattering * scene.camera.scale()));
  cv::Mat1f grey = lighting_of(scene, dice.offset(0.15F * scene.change));
  SensorNoise noise(grey.cols, kNoise, dice);
  for (int y = 0; y < grey.rows; ++y) {
    float* row = grey[y];
    const float* covered = coverage[y];
    const float* blood = veins[y];
    for (int x = 0; x < grey.cols; ++x) {
      row[x] = kBlack + white * covered[x] * row[x] / (1 + vein_darkness * blood[x]);
    }
    noise.add_to(grey.row(y));
  }
  cv::Mat picture;
  grey.convertTo(picture, CV_8U);
  return picture;
}

}  // namespace thenar::synth
