#include "synth/marks.hpp"

#include <algorithm>
#include <array>

namespace thenar::synth {
namespace {

// The brush is (1 - r²/R²)². Its variance is R²/8, a line of it is R wide at half strength, and it sums to
// 16R/15 along its diameter.
constexpr float kSquaredRadiusPerVariance = 8;
constexpr float kSumPerRadius = 16.0F / 15;

// Radii between touches along a line. More would show as beads.
constexpr float kSpacing = 0.7F;

struct Touch {
  cv::Point2f centre;
  float radius;
  float strength;
};

// Pixels of a row that are painted at once. Most touches are no wider, and all add nothing beyond their
// radius.
constexpr int kStampWidth = 8;

void stamp(cv::Mat1f& layer, const Touch& touch) {
  const auto [centre, radius, strength] = touch;
  const int left = std::max(cvCeil(centre.x - radius), 0);
  const int right = std::min(cvFloor(centre.x + radius) + 1, layer.cols);
  const int top = std::max(cvCeil(centre.y - radius), 0);
  const int bottom = std::min(cvFloor(centre.y + radius) + 1, layer.rows);
  const float squared = radius * radius;
  const float gain = strength / (4 * squared * squared);
  for (int x = left; x < right; x += kStampWidth) {
    // At the edge of the layer the stamp moves back, and the columns that it gains are put out of reach.
    const int start = std::min(x, layer.cols - kStampWidth);
    std::array<float, kStampWidth> across;
    for (int i = 0; i < kStampWidth; ++i) across[i] = (start + i - centre.x) * (start + i - centre.x);
    for (int i = 0; i < x - start; ++i) across[i] = squared;
    for (int y = top; y < bottom; ++y) {
      float* row = layer[y] + start;
      const float reach = squared - (y - centre.y) * (y - centre.y);
      for (int i = 0; i < kStampWidth; ++i) {
        const float inside = reach - across[i];
        const float doubled = inside + std::abs(inside);  // Unlike std::max, this is vectorised.
        row[i] += gain * doubled * doubled;
      }
    }
  }
}

void stamp_between(cv::Mat1f& layer, const Touch& from, const Touch& to) {
  const float length = length_of(to.centre - from.centre);
  const int touches = cvCeil(length / (kSpacing * std::min(from.radius, to.radius)));
  for (int i = 0; i < touches; ++i) {
    const float share = (i + 0.5F) / touches;
    const float radius = from.radius + share * (to.radius - from.radius);
    const float strength = from.strength + share * (to.strength - from.strength);
    stamp(layer, {mix(from.centre, to.centre, share), radius,
                  strength * length / (touches * kSumPerRadius * radius)});
  }
}

}  // namespace

void Marks::add_tapered(const Path& path, float width, float strength) {
  std::vector<Dab>& line = lines.emplace_back();
  line.reserve(path.size());
  for (std::size_t i = 0; i < path.size(); ++i) {
    const float along = (i + 0.5F) / path.size();
    const float body = 4 * along * (1 - along);
    line.push_back({path[i], width * (0.6F + 0.4F * body), strength * body});
  }
}

void Marks::add_mottle(const Limb& limb, float density, float width, float strength, Dice& dice) {
  constexpr float kOverhang = 1.1F;
  const int count = cvRound(density * limb.length * limb.width * kOverhang);
  const Point ahead = limb.at(1, 0) - limb.base;
  const Point aside = limb.at(0, kOverhang) - limb.base;
  for (int i = 0; i < count; ++i) {
    const Point share{dice.between(0, 1), dice.within(1)};
    spots.push_back({limb.base + ahead * share.x + aside * share.y, width * dice.between(0.6F, 1.4F),
                     dice.within(strength)});
  }
}

cv::Mat1f paint(const Marks& marks, const Camera& camera, float blur) {
  // Blur widens a mark and keeps its sum: a line weakens once by the widening, and a spot twice.
  const auto touch_of = [&](const Dab& dab, bool is_spot) {
    const float sharp = dab.width * camera.scale();
    const float radius = std::sqrt(sharp * sharp + kSquaredRadiusPerVariance * blur * blur);
    const float weakening = sharp / radius;
    return Touch{camera.project(dab.place), radius, dab.strength * weakening * (is_spot ? weakening : 1)};
  };
  // Projecting everything first lets the processor work on several marks at once.
  std::vector<Touch> touches;
  touches.reserve(marks.spots.size());
  for (const Dab& spot : marks.spots) touches.push_back(touch_of(spot, true));
  for (const std::vector<Dab>& line : marks.lines) {
    for (const Dab& dab : line) touches.push_back(touch_of(dab, false));
  }
  cv::Mat1f layer = cv::Mat1f::zeros(camera.frame());
  std::size_t next = 0;
  while (next < marks.spots.size()) stamp(layer, touches[next++]);
  for (const std::vector<Dab>& line : marks.lines) {
    for (std::size_t i = 1; i < line.size(); ++i)
      stamp_between(layer, touches[next + i - 1], touches[next + i]);
    next += line.size();
  }
  return layer;
}

}  // namespace thenar::synth
