#pragma once

#include <deque>

#include "experiments/baseline.hpp"
#include "experiments/study.hpp"

namespace thenar::papers {

/// Every kind of feature that the experiments compare, from one reading of the captures. A row is refused for
/// all kinds or for none, so that they share their splits.
struct Material : RowRefusals {
  /// wavelet-svm on the palm, the veins or both.
  struct Variant {
    std::string name() const { return traits.size() == 2 ? "fused" : std::string(name_of(traits.front())); }

    std::vector<Trait> traits;
    FusionParameters fusion;
    std::vector<int> blocks;
    std::deque<FeatureTable> counts;  ///< For each of `blocks`.
  };

  Material(const Study& study, const MethodOptions& parameters, const EvaluationProgress& progress);

  /// The default engine's, for some of the study's traits.
  std::span<const Templates> templates_of(std::span<const Trait> traits) const;

  std::deque<Variant> by_trait;  ///< Each at every size of block.
  std::deque<Variant> by_rule;   ///< Each at the size asked for.
  FeatureTable dominant_points;  ///< Empty without veins.
  std::array<Templates, 2> templates;
  std::size_t default_engine_regions = 0;
};

}  // namespace thenar::papers
