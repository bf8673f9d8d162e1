#pragma once

#include <variant>

#include "papers/thermal_stack/verifier.hpp"
#include "papers/wavelet_svm/verifier.hpp"
#include "thenar/model.hpp"

namespace thenar {

struct Model::Content {
  struct Input {
    Trait trait = Trait::palm;
    Framing framing = Framing::hand;
  };

  MethodOptions options;
  std::vector<Input> inputs;
  std::vector<std::string> ids;  ///< In the order of the verifier's hands.
  MeasuredRates measured;
  std::variant<papers::wavelet_svm::Verifier, papers::thermal_stack::Verifier> verifier;
};

namespace papers {

/// A model's content in the clear, as docs/models.md lays it out.
std::string serialise(const Model::Content& content);
/// Nothing if the bytes end too soon or are not consistent. Sealing does not vouch for that, since a model
/// may come from a stranger together with its key.
std::optional<Model::Content> deserialise(std::string_view bytes);
/// Whether a verification can use every part of it without going out of range.
bool is_consistent(const Model::Content& content);

}  // namespace papers
}  // namespace thenar
