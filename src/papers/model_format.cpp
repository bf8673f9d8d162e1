#include <bit>
#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

#include "papers/model_content.hpp"

static_assert(std::endian::native == std::endian::little, "models are little-endian");

// Any change to these lists needs another format version.
namespace cereal {

namespace wavelet_svm = thenar::papers::wavelet_svm;
namespace thermal_stack = thenar::papers::thermal_stack;

template <typename Archive>
void serialize(Archive& archive, cv::Mat1f& matrix) {
  cv::Size size = matrix.size();
  archive(size.height, size.width);
  if constexpr (Archive::is_loading::value) matrix.create(size);
  for (int row = 0; row < size.height; ++row) archive(binary_data(matrix[row], sizeof(float) * size.width));
}

template <typename Archive>
void serialize(Archive& archive, thenar::MethodOptions& options) {
  auto& [method, only, seed, region, svm, stack] = options;
  archive(method, only, seed, region.side, region.veins);
  archive(svm.fusion.rule, svm.fusion.as_printed, svm.fusion.palm_weight, svm.block, svm.folds, svm.cost,
          svm.gamma);
  archive(stack.median_window, stack.maximum_window, stack.saturated_share, stack.moment_x, stack.moment_y,
          stack.filter_window);
}

template <typename Archive>
void serialize(Archive& archive, wavelet_svm::Verifier::Hand& hand) {
  archive(hand.samples, hand.machine.coefficients, hand.machine.bias, hand.machine.gamma);
}

template <typename Archive>
void serialize(Archive& archive, wavelet_svm::Verifier& verifier) {
  archive(verifier.scaling.low, verifier.scaling.gain, verifier.samples, verifier.hands);
}

template <typename Archive>
void serialize(Archive& archive, thermal_stack::Enrolment& hand) {
  archive(hand.weights, hand.low, hand.step, hand.mean_row, hand.filter.window, hand.filter.terms, hand.unit);
}

template <typename Archive>
void serialize(Archive& archive, thermal_stack::Verifier& verifier) {
  archive(verifier.hands, verifier.trained_threshold);
}

template <typename Archive>
void serialize(Archive& archive, thenar::Model::Content::Input& input) {
  archive(input.trait, input.framing);
}

template <typename Archive>
void serialize(Archive& archive, thenar::Model::Content& content) {
  auto& [frr, far, genuine_trials, impostor_trials] = content.measured;
  archive(content.options, content.inputs, content.ids, frr, far, genuine_trials, impostor_trials,
          content.verifier);
}

}  // namespace cereal

namespace thenar::papers {

std::string serialise(const Model::Content& content) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive{stream}(content);
  return std::move(stream).str();
}

std::optional<Model::Content> deserialise(std::string_view bytes) try {
  std::istringstream stream{std::string(bytes)};
  Model::Content content;
  cereal::BinaryInputArchive{stream}(content);
  return content;
} catch (const cereal::Exception&) {
  return std::nullopt;
}

}  // namespace thenar::papers
