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

namespace thenar::papers {
namespace {

// Knows how many bytes there are in all, so that no length in them can ask for more.
struct BoundedArchive : cereal::BinaryInputArchive {
  BoundedArchive(std::istream& stream, std::size_t size) : BinaryInputArchive(stream), bytes(size) {}

  static void require(BinaryInputArchive& archive, std::uint64_t count) {
    if (count > static_cast<BoundedArchive&>(archive).bytes)
      throw cereal::Exception("a length is impossible");
  }

  std::size_t bytes;
};

}  // namespace
}  // namespace thenar::papers

// Any change to these lists needs another format version.
namespace cereal {

namespace wavelet_svm = thenar::papers::wavelet_svm;
namespace thermal_stack = thenar::papers::thermal_stack;

inline void serialize(BinaryInputArchive& archive, SizeTag<size_type&>& tag) {
  archive(tag.size);
  thenar::papers::BoundedArchive::require(archive, tag.size);
}

// Any byte but 0 or 1 would be undefined in a bool.
inline void load(BinaryInputArchive& archive, bool& flag) {
  std::uint8_t byte = 0;
  archive(byte);
  flag = byte != 0;
}

template <typename Archive>
void serialize(Archive& archive, cv::Mat1f& matrix) {
  cv::Size size = matrix.size();
  archive(size.height, size.width);
  if constexpr (Archive::is_loading::value) {
    if (size.height < 1 || size.width < 1) throw Exception("a matrix is empty");
    thenar::papers::BoundedArchive::require(archive, std::uint64_t{1} * size.height * size.width);
    matrix.create(size);
  }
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
  BoundedArchive{stream, bytes.size()}(content);
  if (!is_consistent(content)) return std::nullopt;
  return content;
} catch (const cereal::Exception&) {
  return std::nullopt;
}

}  // namespace thenar::papers
