#include "image/false_colour.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <opencv2/core.hpp>
#include <span>
#include <vector>

#include "image/shrink.hpp"

// Three signs, any of which is enough. A palette walks round the colour wheel as the level rises, where a
// photograph's shading leaves hue alone. Its colours lie on one thin curve, which is not that of a tinted
// light. And the commonest palettes are known by their colours, even where JPEG has smeared that curve.
namespace thenar {
namespace {

using Colour = cv::Vec3f;

// Picked, not averaged: a mean of two palette colours is not in the palette.
cv::Mat3f sample(const cv::Mat3b& rgb, int longer_side) {
  const int step = std::max(1, cvRound(std::max(rgb.rows, rgb.cols) / static_cast<double>(longer_side)));
  cv::Mat3f samples((rgb.rows + step - 1) / step, (rgb.cols + step - 1) / step);
  for (int y = 0; y < samples.rows; ++y) {
    for (int x = 0; x < samples.cols; ++x) samples(y, x) = rgb(y * step, x * step);
  }
  return samples;
}

// A colour's place on the wheel: its angle is the hue, its length the chroma in levels of 0 to 255.
struct Tint {
  cv::Point2f place;
  float chroma;

  explicit Tint(const Colour& rgb)
      : place(rgb[0] - (rgb[1] + rgb[2]) / 2, (rgb[1] - rgb[2]) * std::numbers::sqrt3_v<float> / 2),
        chroma(std::sqrt(place.dot(place))) {}

  // Nearer to grey than this, hue is mostly noise.
  bool has_hue() const { return chroma >= 40; }
};

// Of all change between neighbouring coloured pixels, about the share that is change of hue.
float turning_of(const cv::Mat3f& samples) {
  float turned = 0;
  float travelled = 1;
  for (int y = 1; y < samples.rows; ++y) {
    for (int x = 1; x < samples.cols; ++x) {
      const Tint here(samples(y, x));
      if (!here.has_hue()) continue;
      for (const Colour& neighbour : {samples(y, x - 1), samples(y - 1, x)}) {
        const Tint there(neighbour);
        if (!there.has_hue()) continue;
        turned += std::abs(here.place.cross(there.place)) / std::sqrt(here.chroma * there.chroma);
        travelled += cv::norm(samples(y, x) - neighbour);
      }
    }
  }
  return turned / travelled;
}

// The length, in levels, of the arcs of the wheel that the picture's colours lie on.
struct Sweep {
  float whole = 0;
  float vivid = 0;  // Counting only chroma beyond that of skin.
};

Sweep sweep_of(const cv::Mat3f& samples) {
  constexpr int kHues = 36;
  constexpr float kArc = 2 * std::numbers::pi_v<float> / kHues;
  constexpr float kSkinChroma = 60;
  constexpr float kLeastShare = 0.002F;  // Of the pixels, so that a ring or a logo adds no hue.
  std::array<float, kHues> counts = {};
  std::array<float, kHues> chromas = {};
  for (const Colour& colour : samples) {
    const Tint tint(colour);
    if (!tint.has_hue()) continue;
    const int hue = static_cast<int>(cv::fastAtan2(tint.place.y, tint.place.x) * kHues / 360) % kHues;
    ++counts[hue];
    chromas[hue] += tint.chroma;
  }
  Sweep sweep;
  for (int hue = 0; hue < kHues; ++hue) {
    if (counts[hue] < kLeastShare * samples.total()) continue;
    sweep.whole += kArc * chromas[hue] / counts[hue];
    sweep.vivid += kArc * std::max(chromas[hue] / counts[hue] - kSkinChroma, 0.0F);
  }
  return sweep;
}

bool walks_round_the_wheel(float turning, const Sweep& sweep) {
  // Levels. Photographs with a wild white balance reach 21, and hands on coloured cloth 26.
  constexpr float kLeastVividWalk = 25;
  constexpr float kLeastDullWalk = 40;
  return sweep.vivid * turning >= kLeastVividWalk || sweep.whole * turning * turning >= kLeastDullWalk;
}

// The colours of a picture that fall in one cube of the colour space.
struct Cluster {
  double count = 0;
  cv::Vec3d sum;
  cv::Matx33d products;

  cv::Vec3d mean() const { return sum / count; }
};

std::vector<Cluster> clusters_of(const cv::Mat& rgb) {
  constexpr int kSquare = 4;         // Pixels. A mean of so many has little noise left.
  constexpr int kCube = 32;          // Levels. A palette is about straight for this long.
  constexpr int kAcrossAnEdge = 60;  // Levels. There, a mean mixes colours that are far apart on the curve.
  constexpr int kCubes = 256 / kCube;
  if (std::min(rgb.rows, rgb.cols) < kSquare) return {};
  const cv::Mat3b means = shrink(rgb, kSquare);
  std::vector<Cluster> clusters(std::size_t{kCubes} * kCubes * kCubes);
  for (int y = 1; y + 1 < means.rows; ++y) {
    for (int x = 1; x + 1 < means.cols; ++x) {
      const cv::Vec3i across = cv::Vec3i(means(y, x + 1)) - cv::Vec3i(means(y, x - 1));
      const cv::Vec3i down = cv::Vec3i(means(y + 1, x)) - cv::Vec3i(means(y - 1, x));
      if (across.dot(across) + down.dot(down) >= kAcrossAnEdge * kAcrossAnEdge) continue;
      const cv::Vec3b& colour = means(y, x);
      Cluster& cluster =
          clusters[(colour[0] / kCube * kCubes + colour[1] / kCube) * kCubes + colour[2] / kCube];
      const cv::Vec3d real = colour;
      ++cluster.count;
      cluster.sum += real;
      cluster.products += real * real.t();
    }
  }
  const double least = std::max(6.0, 0.002 * means.total());
  std::erase_if(clusters, [&](const Cluster& cluster) { return cluster.count < least; });
  return clusters;
}

// Reddish, but neither pure red nor nearly black.
bool may_be_skin(const Cluster& cluster) {
  const cv::Vec3d rgb = cluster.mean();
  return rgb[0] >= std::max(rgb[1], rgb[2]) && rgb[0] < 4 * rgb[1] && rgb[0] > 60;
}

// Skin varies in blood and pigment as well as in light, so no one number gives its colour.
bool lies_on_a_curve(std::span<const Cluster> clusters) {
  // Levels, as a standard deviation. Photographs have about 3 or more, and JPEG can give a palette as much.
  const double most_thickness = std::ranges::any_of(clusters, may_be_skin) ? 2.5 : 3.5;
  constexpr double kLeastLength = 3;  // The same. A flat background shows nothing either way.
  double thickness = 0;
  int counted = 0;
  for (const Cluster& cluster : clusters) {
    cv::Vec3d variances;
    cv::eigen(cluster.products * (1 / cluster.count) - cluster.mean() * cluster.mean().t(), variances);
    if (variances[0] < kLeastLength * kLeastLength) continue;
    thickness += std::sqrt(std::max(variances[1] + variances[2], 0.0));
    ++counted;
  }
  return thickness < most_thickness * counted;
}

// Whether the colours are all one colour at different strengths, cut off where a channel is full.
bool is_one_tint(std::span<const Cluster> clusters) {
  constexpr double kNearlyFull = 245;  // A level that JPEG may have made of 255.
  constexpr double kTolerance = 28;    // Levels, for a camera's tone curve and for stray light.
  cv::Vec3d tint;
  for (const Cluster& cluster : clusters) {
    // Full ones count for little, and so only where there are no others.
    tint += cluster.mean() * (cv::norm(cluster.mean(), cv::NORM_INF) < kNearlyFull ? 1 : 1e-3);
  }
  const cv::Vec3d step = tint * (kTolerance / 4 / (cv::norm(tint) + 1e-9));
  return std::ranges::all_of(clusters, [&](const Cluster& cluster) {
    constexpr int kSteps = 256;  // To four times the strength of white.
    for (int strength = 0; strength < kSteps; ++strength) {
      if (cv::norm(cv::Vec3d(cv::Vec3b(step * strength)) - cluster.mean()) < kTolerance) return true;
    }
    return false;
  });
}

// The share of the path through `corners` that the colours use; 0 unless nearly all of them lie on it.
float share_used(const cv::Mat3f& samples, std::span<const Colour> corners) {
  constexpr float kSpacing = 16;    // Levels between stops on the path.
  constexpr float kTolerance = 28;  // Levels, for JPEG and for makers' versions of a palette.
  constexpr float kMostStrays = 0.15F;
  constexpr float kLeastShareAtStop = 0.001F;

  std::vector<Colour> stops;
  for (std::size_t i = 1; i < corners.size(); ++i) {
    const Colour leg = corners[i] - corners[i - 1];
    const int count = static_cast<int>(cv::norm(leg) / kSpacing);
    for (int stop = 0; stop < count; ++stop) stops.push_back(corners[i - 1] + leg * stop / count);
  }
  std::vector<float> counts(stops.size());
  float strays = 0;
  for (const Colour& colour : samples) {
    const auto squared_distance = [&](const Colour& stop) { return (stop - colour).dot(stop - colour); };
    const auto nearest = std::ranges::min_element(stops, {}, squared_distance);
    ++(squared_distance(*nearest) < kTolerance * kTolerance ? counts[nearest - stops.begin()] : strays);
    if (strays > kMostStrays * samples.total()) return 0;
  }
  const auto is_used = [&](float count) { return count >= kLeastShareAtStop * samples.total(); };
  return static_cast<float>(std::ranges::count_if(counts, is_used)) / stops.size();
}

bool follows_a_known_palette(const cv::Mat3f& samples, const Sweep& sweep) {
  // Two kinds of glowing metal; and inferno and magma without their pale ends, which skin in warm light fits.
  static const std::vector<std::vector<Colour>> from_black = {
      {{0, 0, 0}, {255, 0, 0}, {255, 255, 0}, {255, 255, 255}},
      {{0, 0, 0}, {128, 0, 0}, {255, 128, 0}, {255, 255, 128}, {255, 255, 255}},
      {{0, 0, 4}, {87, 16, 110}, {188, 55, 84}, {249, 142, 9}},
      {{0, 0, 4}, {81, 18, 124}, {183, 55, 121}, {252, 137, 97}}};
  // Arctic, roughly, and three kinds of blue-white-red.
  static const std::vector<std::vector<Colour>> from_blue = {
      {{15, 15, 145},
       {5, 10, 235},
       {60, 235, 250},
       {95, 95, 95},
       {250, 120, 0},
       {255, 205, 10},
       {255, 245, 190}},
      {{59, 76, 192}, {141, 176, 254}, {221, 221, 221}, {244, 154, 123}, {180, 4, 38}},
      {{0, 0, 255}, {255, 255, 255}, {255, 0, 0}},
      {{0, 0, 76}, {0, 0, 255}, {255, 255, 255}, {255, 0, 0}, {128, 0, 0}}};
  const auto uses = [&](const auto& palettes, float least_share) {
    return std::ranges::any_of(
        palettes, [&](const auto& corners) { return share_used(samples, corners) >= least_share; });
  };
  // Levels. A red or purple tint starts from black too, but has one hue and sweeps 63 at most.
  constexpr float kLeastSweep = 70;
  constexpr float kLeastFromBlack = 0.3F;
  constexpr float kLeastFromBlue = 0.4F;  // Skin on white paper uses up to 0.32.
  return (sweep.whole >= kLeastSweep && uses(from_black, kLeastFromBlack)) || uses(from_blue, kLeastFromBlue);
}

}  // namespace

bool looks_like_false_colour(const cv::Mat& rgb) {
  const auto clusters = clusters_of(rgb);
  if (!is_one_tint(clusters) && lies_on_a_curve(clusters)) return true;
  const cv::Mat3f samples = sample(rgb, 160);
  const Sweep sweep = sweep_of(samples);
  if (sweep.whole == 0) return false;
  return walks_round_the_wheel(turning_of(samples), sweep) || follows_a_known_palette(sample(rgb, 64), sweep);
}

}  // namespace thenar
