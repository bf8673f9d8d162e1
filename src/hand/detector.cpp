#include "hand/detector.hpp"

#include <algorithm>

#include "hand/weights.hpp"

namespace thenar {
namespace {

// Pixels of the view that the network's offsets and sizes are measured in.
constexpr float kUnit = 24;
// Log odds. Low, since the aligner checks every candidate.
constexpr float kLeastEvidence = -2.5F;
constexpr std::size_t kMostCandidates = 4;

struct Candidate {
  float evidence;
  Square body;
};

}  // namespace

std::vector<Square> detect_bodies(const Scene& scene, int pixels, bool flipped) {
  const cv::Size2f frame = scene.size();
  const float step = std::max(frame.width, frame.height) / pixels;
  const auto whole_cells = [&](float extent) {
    return std::max(1, cvCeil(extent / step / kNetworkCell - 0.01F)) * kNetworkCell;
  };
  const Point corner = scaled({0, 0}, step);
  const Placement window =
      flipped ? Placement{Point(frame.width - 1, frame.height - 1) - corner, {0, -step}, {-step, 0}}
              : Placement{corner, {step, 0}, {0, step}};
  cv::Size size(whole_cells(frame.width), whole_cells(frame.height));
  if (flipped) std::swap(size.width, size.height);
  const Features cells = trained_networks().detector(scene.view(window, size));

  std::vector<Candidate> candidates;
  for (int y = 0; y < cells.height(); ++y) {
    for (int x = 0; x < cells.width(); ++x) {
      const auto said = cells.numbers<6>(x, y);
      if (said[0] < kLeastEvidence) continue;
      candidates.push_back(
          {said[0],
           {window.at(x * kNetworkCell + kUnit * said[1], y * kNetworkCell + kUnit * said[2]),
            unit(window.right * said[5] - window.down * said[4]), step * kUnit * std::exp(said[3])}});
    }
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::evidence);
  std::vector<Square> bodies;
  for (const Candidate& candidate : candidates) {
    const auto overlaps = [&](const Square& body) {
      return length(body.centre - candidate.body.centre) < 0.8F * body.side;
    };
    if (bodies.size() < kMostCandidates && std::ranges::none_of(bodies, overlaps))
      bodies.push_back(candidate.body);
  }
  return bodies;
}

}  // namespace thenar
