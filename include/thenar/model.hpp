#pragma once

#include <memory>
#include <string>

#include "thenar/export.hpp"
#include "thenar/key.hpp"
#include "thenar/method.hpp"

namespace thenar {

/// What the paper's protocol measured on a model's own training set, in which sessions are mixed. These
/// methods have no calibrated score, so it is all that is known of their errors.
struct MeasuredRates {
  double frr = 0;
  double far = 0;
  std::uint64_t genuine_trials = 0;
  std::uint64_t impostor_trials = 0;
};

struct ModelVerdict {
  struct Used {
    Trait trait;
    RegionSource source;
  };

  bool match = false;
  /// The machine's decision value, or minus the mean absolute error. It is not a `Score`.
  double raw_score = 0;
  double threshold = 0;  ///< The least `raw_score` that matches.
  std::vector<Used> captures;
};

/// A paper's verifier, trained by `train` for a closed set of hands. It holds biometric data.
/// Immutable, cheap to copy, and safe to share between threads.
class THENAR_API Model {
 public:
  /// Throws `Error` if the file is not a model, is damaged, has a newer format, was sealed with another key,
  /// or is not of the `expected` method.
  static Model load(const std::filesystem::path& file, const Key& key,
                    std::optional<PaperMethod> expected = {});

  /// Seals the model and writes it whole or not at all, readable by its owner only. It is on the disk when
  /// this returns. Throws `Error` as `check_destination` does, or if the write fails.
  void save(const std::filesystem::path& file, const Key& key) const;
  /// Throws `Error` if the file cannot be written, or holds something other than a model.
  static void check_destination(const std::filesystem::path& file);

  /// Decides whether the captures, one for each trait of the model, show the hand `id`. Captures of another
  /// trait are not looked at. Throws `Error` if the id is unknown, a trait is missing, or a crop is given
  /// where training had whole hands or the other way round.
  Result<ModelVerdict> verify(std::string_view id, std::span<const Capture> captures) const;

  const MethodOptions& options() const;
  const std::vector<std::string>& ids() const;
  const MeasuredRates& measured() const;

  /// For the library's own use.
  struct THENAR_INTERNAL Content;
  explicit Model(Content content);
  const Content& content() const { return *content_; }

 private:
  std::shared_ptr<const Content> content_;
};

}  // namespace thenar
