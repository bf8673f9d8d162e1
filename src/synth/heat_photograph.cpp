#include "synth/coverage.hpp"
#include "synth/relief.hpp"
#include "synth/scene.hpp"
#include "synth/sensor_noise.hpp"
#include "synth/veins.hpp"

namespace thenar::synth {
namespace {

constexpr float kZeroCelsius = 273.15F;
constexpr float kNoiseKelvin = 0.04F;  // Kelvin, as from a good uncooled sensor.
constexpr float kRimCooling = 2.5F;    // Kelvin. Skin seen at a glancing angle reflects the room.

// Kelvin above the skin of the back of the hand.
Marks warmth_of(const Scene& scene, Dice& dice) {
  Marks warmth = make_veins(scene.anatomy, scene.hand.about(Topic::veins));
  const float vein_warmth = 1.35F + dice.within(0.2F * scene.change);
  for (Dab& spot : warmth.spots) spot.strength *= vein_warmth;
  for (std::vector<Dab>& line : warmth.lines) {
    for (Dab& dab : line) dab.strength *= vein_warmth;
  }
  const float chill = 2.6F + dice.within(0.7F * scene.change);
  const auto cool = [&](const Limb& digit) {
    const float width = 0.85F * digit.width;
    warmth.lines.push_back({{digit.base, width, 0}, {digit.at(1.12F, 0), width, -chill + dice.within(0.4F)}});
  };
  for (const Limb& finger : scene.anatomy.fingers) cool(finger);
  cool(scene.anatomy.thumb);
  // Blood flow shifts from one minute to the next.
  warmth.add_mottle(kPalmArea, 6, 0.35F, 0.25F * scene.change, dice);
  return warmth;
}

}  // namespace

cv::Mat photograph_heat(const Scene& scene) {
  Dice dice = scene.capture.about(Topic::conditions);
  const float room = 22 + dice.within(1.3F * scene.change);
  const float skin = 32.5F + dice.within(1.0F * scene.change);
  const float blur = 0.6F + dice.between(0, 0.15F * scene.change);
  const cv::Size frame = scene.camera.frame();
  const cv::Point2f room_slope = dice.offset(0.5F) / frame.width;

  const cv::Mat1f coverage = coverage_of(scene.outline, scene.camera, blur);
  const cv::Mat1f inland = softened(coverage, 0.04F * scene.camera.scale());
  cv::Mat1f celsius = paint(warmth_of(scene, dice), scene.camera, blur);
  SensorNoise noise(frame.width, kNoiseKelvin, dice);
  for (int y = 0; y < frame.height; ++y) {
    float* row = celsius[y];
    const float* covered = coverage[y];
    const float* away_from_rim = inland[y];
    for (int x = 0; x < frame.width; ++x) {
      const float wall = room + room_slope.x * x + room_slope.y * y;
      const float hand = skin + row[x] - kRimCooling * (1 - away_from_rim[x]);
      row[x] = wall + covered[x] * (hand - wall);
    }
    noise.add_to(celsius.row(y));
  }
  cv::Mat centikelvin;
  celsius.convertTo(centikelvin, CV_16U, 100, 100 * kZeroCelsius);
  return centikelvin;
}

}  // namespace thenar::synth
