#include <algorithm>

#include "papers/model_content.hpp"
#include "papers/options.hpp"
#include "papers/region/cut.hpp"

namespace thenar::papers {
namespace {

template <typename Enum>
bool is_among(Enum value, std::size_t count) {
  return static_cast<std::size_t>(value) < count;
}

bool are_valid(const MethodOptions& options) try {
  check(options);
  return is_among(options.method, kMethodNames.size()) && is_among(options.only.value_or(Trait::palm), 2) &&
         is_among(options.region.veins, kVeinContrastNames.size()) &&
         is_among(options.wavelet_svm.fusion.rule, kFusionRuleNames.size());
} catch (const Error&) {
  return false;
}

bool suits(const wavelet_svm::Verifier& verifier, const MethodOptions& options) {
  const int blocks_across = kRegionSide / options.wavelet_svm.block;
  const cv::Size row(blocks_across * blocks_across, 1);
  const auto is_a_sample = [&](int sample) { return sample >= 0 && sample < verifier.samples.rows; };
  return options.method == PaperMethod::wavelet_svm && verifier.scaling.low.size() == row &&
         verifier.scaling.gain.size() == row && verifier.samples.cols == row.width &&
         std::ranges::all_of(verifier.hands, [&](const wavelet_svm::Verifier::Hand& hand) {
           return hand.machine.coefficients.size() == hand.samples.size() &&
                  std::ranges::all_of(hand.samples, is_a_sample);
         });
}

bool suits(const thermal_stack::Verifier& verifier, const MethodOptions& options) {
  return options.method == PaperMethod::thermal_stack &&
         std::ranges::all_of(verifier.hands, [&](const thermal_stack::Enrolment& hand) {
           return hand.mean_row.size() == thermal_stack::kRowLength &&
                  hand.filter.window == std::max(options.thermal_stack.filter_window, 1);
         });
}

}  // namespace

bool is_consistent(const Model::Content& content) {
  const auto is_used = [&](const Model::Content::Input& input) {
    return is_among(input.trait, 2) && is_among(input.framing, 2) && uses(content.options, input.trait);
  };
  const auto has_every_hand = [&](const auto& verifier) {
    return verifier.hands.size() == content.ids.size() && suits(verifier, content.options);
  };
  return are_valid(content.options) && !content.ids.empty() && !content.inputs.empty() &&
         std::ranges::all_of(content.inputs, is_used) && std::visit(has_every_hand, content.verifier);
}

}  // namespace thenar::papers
