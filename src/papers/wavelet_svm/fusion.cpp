#include "papers/wavelet_svm/fusion.hpp"

#include <opencv2/core.hpp>
#include <span>

namespace thenar::papers::wavelet_svm {
namespace {

enum class Band { approximation, detail };

// `down` runs from 0 in the top row to 1 in the bottom one.
float palm_share(float palm, float vein, float down, Band band, const FusionParameters& parameters) {
  const bool by_magnitude = band == Band::detail && !parameters.as_printed;
  const float if_larger = (by_magnitude ? std::abs(palm) >= std::abs(vein) : palm >= vein) ? 1 : 0;
  switch (parameters.rule) {
    case FusionRule::avg_max:
      return band == Band::approximation ? 0.5F : if_larger;
    case FusionRule::maximum:
      return if_larger;
    case FusionRule::minimum:
      return 1 - if_larger;
    case FusionRule::average:
      break;
    case FusionRule::weighted:
      return static_cast<float>(parameters.palm_weight);
    case FusionRule::down_up:
      return down;
    case FusionRule::up_down:
      return 1 - down;
  }
  return 0.5F;
}

cv::Mat1f fuse_band(const cv::Mat1f& palm, const cv::Mat1f& vein, Band band,
                    const FusionParameters& parameters) {
  cv::Mat1f fused(palm.size());
  for (int y = 0; y < fused.rows; ++y) {
    const float down = static_cast<float>(y) / std::max(fused.rows - 1, 1);
    for (int x = 0; x < fused.cols; ++x) {
      const float share = palm_share(palm(y, x), vein(y, x), down, band, parameters);
      fused(y, x) = share * palm(y, x) + (1 - share) * vein(y, x);
    }
  }
  return fused;
}

// As in figure 8, from the coarsest level outward.
cv::Mat draw_levels(std::initializer_list<const Subbands*> levels) {
  cv::Mat sheet = for_display((*levels.begin())->approximation);
  for (const Subbands* level : levels) {
    cv::Mat lower;
    cv::hconcat(sheet, for_display(level->details[1]), sheet);
    cv::hconcat(for_display(level->details[0]), for_display(level->details[2]), lower);
    cv::vconcat(sheet, lower, sheet);
  }
  return sheet;
}

}  // namespace

Subbands fuse_bands(const Subbands& palm, const Subbands& vein, const FusionParameters& parameters) {
  Subbands fused{fuse_band(palm.approximation, vein.approximation, Band::approximation, parameters)};
  for (std::size_t i = 0; i < fused.details.size(); ++i)
    fused.details[i] = fuse_band(palm.details[i], vein.details[i], Band::detail, parameters);
  return fused;
}

cv::Mat1f fuse(const cv::Mat1f& palm, const cv::Mat1f& vein, const FusionParameters& parameters,
               Trace& trace) {
  // Each level doubles the coefficients of the same contrast, and the palm goes through two more.
  const double vein_gain = parameters.as_printed ? 1 : 4;
  const Subbands first = haar(palm);
  const Subbands second = haar(first.approximation);
  const Subbands third = haar(second.approximation);
  const Subbands veins = haar(vein * vein_gain);
  const Subbands fused = fuse_bands(third, veins, parameters);
  trace.add("palm-wavelets", [&] { return draw_levels({&third, &second, &first}); });
  trace.add("vein-wavelets", [&] { return draw_levels({&veins}); });
  trace.add("fused-wavelets", [&] { return draw_levels({&fused}); });
  return inverse_haar({inverse_haar({inverse_haar(fused), second.details}), first.details});
}

}  // namespace thenar::papers::wavelet_svm
