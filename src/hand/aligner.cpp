#include "hand/aligner.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "hand/weights.hpp"

namespace thenar {
namespace {

// The view that the network was trained on, in its pixels.
constexpr int kViewSide = 96;
constexpr float kBodySide = 32;
const Point kBodyCentre(47.5F, 55.5F);
constexpr int kMaskCell = 4;

HandMask read_mask(const Features& cells, const Placement& window) {
  constexpr int kAcross = kNetworkCell / kMaskCell;
  cv::Mat_<float> evidence(kViewSide / kMaskCell, kViewSide / kMaskCell);
  for (int y = 0; y < evidence.rows; ++y) {
    for (int x = 0; x < evidence.cols; ++x) {
      const std::int16_t* cell = cells.at(x / kAcross, y / kAcross);
      evidence(y, x) = cell[y % kAcross * kAcross + x % kAcross] / Features::kOne;
    }
  }
  constexpr float kMiddle = (kMaskCell - 1) / 2.0F;
  return {evidence, {window.at(kMiddle, kMiddle), window.right * kMaskCell, window.down * kMaskCell}};
}

// Only the last look's mask is wanted, so each keeps what it is read from.
struct Sighting {
  LocatedHand hand;
  Features features;
  Placement window;

  LocatedHand with_mask() {
    hand.mask = read_mask(trained_networks().aligner_outline(features), window);
    return hand;
  }
};

Sighting look(const Scene& scene, const Square& guess, bool flipped) {
  Placement window = guess.grid(kBodySide, kBodyCentre);
  if (flipped) window = {window.at(kViewSide - 1, 0), -window.right, window.down};
  const TrainedNetworks& networks = trained_networks();
  Features features = networks.aligner_trunk(scene.view(window, {kViewSide, kViewSide}));
  const auto said = networks.aligner_head(features).numbers<10>(0, 0);

  // The body's two axes and its centre, as corrections in eighths of a side.
  const auto step = [&](float x, float y) { return (window.right * x + window.down * y) * (kBodySide / 8); };
  const Point across = step(8 + said[4], said[7]) * (flipped ? -1 : 1);
  const Point along = step(said[5], 8 + said[8]);
  const Square body{guess.centre + step(said[6], said[9]), -unit(unit(right_of(across)) + unit(along)),
                    std::sqrt(length(across) * length(along))};

  const std::span grips(&said[1], 3);
  const float openness = 1 / (1 + std::exp(grips[1] - grips[0]) + std::exp(grips[2] - grips[0]));
  return {{body, said[0], static_cast<Grip>(std::ranges::max_element(grips) - grips.begin()), openness},
          std::move(features),
          window};
}

// In sides of the body, at its rim.
float distance_between(const Square& a, const Square& b) {
  return std::max(length(a.at(0, -0.5F) - b.at(0, -0.5F)), length(a.at(0, 0.5F) - b.at(0, 0.5F))) / a.side;
}

}  // namespace

cv::Mat HandMask::where_over(float least, const Placement& other, cv::Size size) const {
  const auto in_cells = [&](Point step) {
    return Point(step.dot(grid.right), step.dot(grid.down)) / grid.right.dot(grid.right);
  };
  const Placement within{in_cells(other.origin - grid.origin), in_cells(other.right), in_cells(other.down)};
  return (sample(evidence, within, size) > least) & inside_of(evidence.size(), within, size);
}

std::vector<Point> HandMask::outline() const {
  constexpr float kStepsPerCell = 6;
  const Placement fine{grid.origin, grid.right / kStepsPerCell, grid.down / kStepsPerCell};
  std::vector<std::vector<cv::Point>> edges;
  cv::findContours(where_over(0, fine, evidence.size() * static_cast<int>(kStepsPerCell)), edges,
                   cv::RETR_EXTERNAL, cv::CHAIN_APPROX_SIMPLE);
  if (edges.empty()) return {};
  std::vector<cv::Point> corners;
  cv::approxPolyDP(std::ranges::max(edges, {}, [](const auto& edge) { return cv::contourArea(edge); }),
                   corners, 0.8, true);
  std::vector<Point> points(corners.size());
  std::ranges::transform(corners, points.begin(), [&](Point corner) { return fine.at(corner.x, corner.y); });
  return points;
}

LocatedHand align_body(const Scene& scene, const Square& guess) {
  constexpr int kMostLooks = 5;
  constexpr float kSettledDistance = 0.08F;
  // Log odds under which the network has seen nothing to move toward.
  constexpr float kHopeless = -4;
  Sighting last = look(scene, guess, false);
  LocatedHand& hand = last.hand;
  for (int looks = 1; looks < kMostLooks && hand.evidence > kHopeless; ++looks) {
    const LocatedHand before = hand;
    // Every other look is in a mirror, so that their errors differ and partly cancel.
    last = look(scene, before.body, looks % 2 == 1);
    if (distance_between(before.body, hand.body) > kSettledDistance) continue;
    hand.body = {(hand.body.centre + before.body.centre) / 2, unit(hand.body.up + before.body.up),
                 (hand.body.side + before.body.side) / 2};
    hand.evidence = (hand.evidence + before.evidence) / 2;
    hand.openness = (hand.openness + before.openness) / 2;
    return last.with_mask();
  }
  hand.evidence = std::min(hand.evidence, kHopeless);
  return last.with_mask();
}

}  // namespace thenar
