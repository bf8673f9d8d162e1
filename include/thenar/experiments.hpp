#pragma once

#include "thenar/evaluate.hpp"
#include "thenar/export.hpp"
#include "thenar/model.hpp"

// The papers' methods on labelled captures. Each function takes a manifest or a folder as the default
// engine's `evaluate` does, works on all cores, and gives the same result with any number of them. Each
// throws `Error` on a fault in the manifest, a file that cannot be read, a missing trait, or too few hands or
// captures; as far as it can, before the long work.

namespace thenar {

/// thermal-stack holds 32 KB for each row, and scores every hand against every test row.
inline constexpr std::size_t kMaxMethodRows = 20'000;
inline constexpr std::size_t kMaxMethodHands = 1000;
/// Of one hand. A wavelet-svm machine's memory grows with their square, to 320 MB.
inline constexpr std::size_t kMaxSvmCaptures = 2000;

struct MethodReading {
  /// Of the rows that were not refused, those with a fist or closed hand, for which the papers have no
  /// region.
  std::size_t default_engine_regions = 0;
  /// Hands with too few usable captures for the protocol.
  std::vector<std::string> hands_left_out;
};

/// `at_threshold` has the papers' FAR as `fmr` and their FRR as `fnmr`. No score is calibrated.
struct MethodEvaluation : Evaluation, MethodReading {
  std::optional<int> folds;  ///< Of wavelet-svm's cross validation.
};

/// Trains and tests a method under `Protocol::paper` or `Protocol::cross_session`. Nothing is fitted on the
/// rows that it is tested on. `evaluation.fmr` cannot be changed, and `enroll` applies across sessions only.
THENAR_API MethodEvaluation evaluate(const std::filesystem::path& manifest, const MethodOptions& method,
                                     const EvaluationOptions& evaluation = {.protocol = Protocol::paper});

struct Training : MethodReading {
  Model model;
  std::size_t rows = 0;
  std::vector<RefusedRow> refused;
};

/// Measures the method by its paper's protocol, then trains it on all usable rows. No hand is left out: one
/// with too few usable captures is an error.
THENAR_API Training train(const std::filesystem::path& manifest, const MethodOptions& method,
                          PictureKind pictures = {}, const EvaluationProgress& progress = {});

/// One headline figure of a paper, measured on the given captures.
struct ExperimentResult {
  struct Rates {
    double frr = 0;
    double far = 0;
    double eer = 0;
  };
  struct Published {
    double frr = 0;
    double far = 0;
  };

  PaperMethod method = PaperMethod::wavelet_svm;
  std::string variant;  ///< "palm", "vein" or "fused"; "stack filter" or "no filter".
  std::uint64_t genuine_trials = 0;
  std::uint64_t impostor_trials = 0;
  Rates rates;
  /// On the same trials, enrolled from the same rows, at `kDefaultFmr`. What it refuses, it rejects.
  Rates default_engine;
  std::optional<Published> published;  ///< On the authors' own captures.
};

struct Experiments : MethodReading {
  std::size_t rows = 0;
  std::vector<RefusedRow> refused;
  std::vector<ExperimentResult> results;
  std::vector<std::string> skipped;  ///< Experiments that the captures do not allow, and why.
  std::vector<std::filesystem::path> files;
};

/// Runs every experiment of both papers that the captures allow, and writes the splits, tables and plots that
/// docs/papers.md lists into `folder`. That is made if missing, and must be empty or hold an earlier run,
/// which is replaced. `parameters.method` is not used.
THENAR_API Experiments run_experiments(const std::filesystem::path& manifest,
                                       const std::filesystem::path& folder,
                                       const MethodOptions& parameters = {}, PictureKind pictures = {},
                                       const EvaluationProgress& progress = {});

}  // namespace thenar
