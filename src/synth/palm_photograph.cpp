#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "synth/coverage.hpp"
#include "synth/palm_print.hpp"
#include "synth/relief.hpp"
#include "synth/scene.hpp"
#include "synth/sensor_noise.hpp"

namespace thenar::synth {
namespace {

using Colour = cv::Vec3f;

// Of red, green and blue, the share lost for each share of green: blood and creases are red-brown.
const Colour kLostToBlood{0.3F, 1, 0.85F};
const Colour kLostToCrease{0.7F, 1, 1.05F};

struct Complexion {
  Colour palm;
  Colour arm;  // Palms have little pigment, so on dark skin they are much the lighter.
};

Complexion make_complexion(Dice dice) {
  const Complexion fair{{232, 186, 168}, {226, 182, 162}};
  const Complexion dark{{168, 118, 94}, {116, 76, 58}};
  const float pigment = dice.between(0, 1);
  const Colour cast{1, 1 + dice.within(0.025F), 1 + dice.within(0.05F)};
  return {(fair.palm + (dark.palm - fair.palm) * pigment).mul(cast),
          (fair.arm + (dark.arm - fair.arm) * pigment).mul(cast)};
}

struct Light {
  cv::Point2f lamp;
  Colour gain;  // Exposure and white balance.
  float blur;   // Pixels.
  float noise;  // Grey levels.
};

Light make_light(Dice& dice, float change) {
  const float exposure = 0.97F + dice.within(0.06F * change);
  const float warmth = dice.within(0.025F * change);
  return {dice.offset(0.3F * change), Colour(1 + warmth, 1, 1 - warmth) * exposure,
          0.55F + dice.between(0, 0.25F * change), dice.between(1.0F, 1.8F)};
}

// Heights in palm widths.
Marks mounds_of(const Anatomy& anatomy, Dice dice) {
  Marks mounds;
  const auto add = [&](const Path& spine, float width, float height) {
    mounds.add_tapered(rounded(spine, 1), width, height * anatomy.fleshiness * dice.between(0.8F, 1.2F));
  };
  add(anatomy.place(Path{{0.2F, -0.68F}, {0.35F, -0.33F}, {0.56F, 0}}), 0.31F, 0.1F);         // Thenar.
  add(anatomy.place(Path{{-0.2F, -0.7F}, {-0.32F, -0.3F}, {-0.34F, 0.15F}}), 0.25F, 0.055F);  // Hypothenar.
  add(anatomy.place(Path{{-0.45F, 0.24F}, {0, 0.46F}, {0.48F, 0.36F}}), 0.17F, 0.02F);
  mounds.spots.push_back({dice.offset(0.05F), 0.42F, -0.04F});
  const auto add_pad = [&](const Limb& digit, float from, float to) {
    add({digit.at(from, 0), digit.at((from + to) / 2, 0), digit.at(to, 0)}, 0.62F * digit.width, 0.028F);
  };
  for (const Limb& finger : anatomy.fingers) {
    add_pad(finger, 0.03F, kMiddleJoint);
    add_pad(finger, kMiddleJoint, kLastJoint);
    add_pad(finger, kLastJoint, 0.97F);
    mounds.spots.push_back({finger.at(-0.14F, dice.within(0.6F)), 0.14F, 0.008F});
  }
  add_pad(anatomy.thumb, 0, kThumbJoint);
  add_pad(anatomy.thumb, kThumbJoint, 0.97F);
  return mounds;
}

// Where blood shows through, as the share of green light lost.
Marks flush_of(const Anatomy& anatomy, Dice dice) {
  Marks flush;
  const auto add = [&](Point place, float width) {
    flush.spots.push_back({place, width, dice.between(0.04F, 0.12F)});
  };
  const auto add_digit = [&](const Limb& digit) {
    add(digit.at(0.87F, 0), 0.22F);
    add(digit.at(-0.15F, 0), 0.19F);
    flush.add_mottle(digit, 160, 0.05F, 0.035F, dice);
  };
  for (const Limb& finger : anatomy.fingers) add_digit(finger);
  add_digit(anatomy.thumb);
  add(anatomy.place(Point(0.3F, -0.42F)), 0.33F);
  add(anatomy.place(Point(-0.35F, -0.3F)), 0.38F);
  flush.add_mottle(kPalmArea, 400, 0.045F, 0.04F, dice);
  flush.add_mottle(kPalmArea, 20, 0.2F, 0.04F, dice);
  return flush;
}

// The share of the arm's colour in the skin, as opposed to the palm's.
Marks arm_share_of(const Anatomy& anatomy) {
  const Point wrist = anatomy.place(Point(0, kWrist));
  Marks share;
  // Lines side by side end more squarely than one broad one. The outer ones reach up the heel of the hand.
  for (int lane = -2; lane <= 2; ++lane) {
    constexpr float kLane = 0.26F;
    const Point start = wrist + Point(lane * kLane, 0.04F * lane * lane + 0.1F);
    share.lines.push_back(
        {{start, kLane, 0}, {start - Point(0, 0.4F), kLane, 1}, {{start.x, kForearmEnd}, kLane, 1}});
  }
  return share;
}

cv::Mat3b smooth_skin(const Scene& scene, const Camera& view, const cv::Mat1f& coverage, const Light& light) {
  const Complexion complexion = make_complexion(scene.person.about(Topic::complexion));
  const Marks mounds = mounds_of(scene.anatomy, scene.hand.about(Topic::build, 1));
  const cv::Mat1f shading = shading_of(relief_of(coverage, mounds, view), light.lamp, view);
  const cv::Mat1f flush = paint(flush_of(scene.anatomy, scene.hand.about(Topic::complexion)), view, 0.5F);
  const cv::Mat1f arm_share = paint(arm_share_of(scene.anatomy), view, 0.5F);
  // Red light travels farthest under the skin, so it fills the shadows most.
  const Colour lost_to_shade{0.62F, 0.72F, 0.76F};
  cv::Mat3b skin(view.frame());
  for (int y = 0; y < skin.rows; ++y) {
    for (int x = 0; x < skin.cols; ++x) {
      const float arm = std::min(arm_share(y, x), 1.0F);
      for (int c = 0; c < 3; ++c) {
        const float albedo = complexion.palm[c] + arm * (complexion.arm[c] - complexion.palm[c]);
        skin(y, x)[c] =
            cv::saturate_cast<uchar>(albedo * light.gain[c] * (1 - kLostToBlood[c] * flush(y, x)) *
                                     (1 - lost_to_shade[c] * (1 - shading(y, x))));
      }
    }
  }
  return skin;
}

// A plain sheet, a little brighter toward the lamp, with the hand's soft shadow on it.
cv::Mat3b backdrop(const Scene& scene, const Camera& view, const cv::Mat1f& coverage, const Light& light,
                   std::optional<SyntheticBackground> background) {
  constexpr float kShadowDepth = 0.1F;
  constexpr float kGap = 0.3F;  // Palm widths between the hand and the sheet.
  Dice dice = scene.person.about(Topic::backdrop);
  const bool is_light =
      background.value_or(dice.chance(0.5F) ? SyntheticBackground::light : SyntheticBackground::dark) ==
      SyntheticBackground::light;
  const float grey = (is_light ? 238 : 26) + dice.within(10);
  const Colour sheet = Colour(grey, grey + 1, grey + 4).mul(light.gain);
  const cv::Mat1f shadow = softened(coverage, 0.08F * view.scale());
  const cv::Point cast = light.lamp * kGap * view.scale();
  const cv::Point2f ramp = light.lamp * (0.12F / shadow.cols);
  cv::Mat3b pixels(view.frame());
  for (int y = 0; y < pixels.rows; ++y) {
    const float* shaded = shadow[std::clamp(y + cast.y, 0, shadow.rows - 1)];
    for (int x = 0; x < pixels.cols; ++x) {
      const float lit = 1 + ramp.dot(cv::Point2f(x - pixels.cols / 2.0F, y - pixels.rows / 2.0F));
      pixels(y, x) = sheet * (lit - kShadowDepth * shaded[std::clamp(x + cast.x, 0, shadow.cols - 1)]);
    }
  }
  return pixels;
}

cv::Mat3b enlarged(const cv::Mat3b& pixels, cv::Size size) {
  cv::Mat3b large;
  cv::resize(pixels, large, size);
  return large;
}

}  // namespace

cv::Mat photograph_palm(const Scene& scene, std::optional<SyntheticBackground> background) {
  Dice dice = scene.capture.about(Topic::conditions);
  const Light light = make_light(dice, scene.change);
  const Camera view = shading_view(scene.camera);
  const cv::Mat1f rough_coverage = coverage_of(scene.outline, view, 0);
  const cv::Size frame = scene.camera.frame();
  const cv::Mat3b skin = enlarged(smooth_skin(scene, view, rough_coverage, light), frame);
  cv::Mat3b picture = enlarged(backdrop(scene, view, rough_coverage, light, background), frame);

  const cv::Mat1f coverage = coverage_of(scene.outline, scene.camera, light.blur);
  const cv::Mat1f print =
      paint(make_palm_print(scene.anatomy, scene.hand.about(Topic::print)), scene.camera, light.blur);
  SensorNoise noise(3 * frame.width, light.noise, dice);
  cv::Mat3f row(1, frame.width);
  for (int y = 0; y < frame.height; ++y) {
    picture.row(y).convertTo(row, CV_32F);
    const float* covered = coverage[y];
    const float* creases = print[y];
    const cv::Vec3b* smooth = skin[y];
    Colour* colours = row[0];
    for (int x = 0; x < frame.width; ++x) {
      const float share = covered[x];
      if (share == 0) continue;
      const Colour creased = Colour(smooth[x]).mul(Colour::all(1) - kLostToCrease * creases[x]);
      colours[x] += (creased - colours[x]) * share;
    }
    noise.add_to(row);
    row.convertTo(picture.row(y), CV_8U);
  }
  return picture;
}

}  // namespace thenar::synth
