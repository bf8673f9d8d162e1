#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "thenar/capture.hpp"
#include "thenar/export.hpp"
#include "thenar/rate.hpp"
#include "thenar/result.hpp"
#include "thenar/score.hpp"

namespace thenar {

/// An evaluation holds 13 KB for each trait of each row.
inline constexpr std::size_t kMaxManifestRows = 250'000;
/// The most values that a column may have for results to be broken down by it.
inline constexpr std::size_t kMaxGroups = 1000;
inline constexpr std::size_t kMaxRank = 20;

enum class Protocol {
  all_pairs,      ///< Each unordered pair of rows, once.
  cross_session,  ///< Every row of a later session, as probe, with every row of the first.
  paper,          ///< A paper's own, for its method alone: see thenar/experiments.hpp.
};

enum class EvaluationStage { reading, importing, comparing };

/// Told of rows read, bytes of other methods' scores imported, and pairs compared: from any thread, never
/// from two at once. It may throw to stop the work.
using EvaluationProgress = std::function<void(EvaluationStage, std::uint64_t done, std::uint64_t total)>;

/// What the pictures show, where a folder stands in for a manifest.
struct PictureKind {
  Trait trait = Trait::palm;
  Framing framing = Framing::hand;
};

/// Each file that is asked for appears only when it is complete.
struct EvaluationOptions {
  Protocol protocol = Protocol::all_pairs;
  double fmr = kDefaultFmr;
  std::filesystem::path scores_file;  ///< Every pair's score, as CSV.
  EvaluationProgress progress;
  /// If set, each hand is one reference, made of its first usable rows up to this many.
  std::optional<int> enroll;
  std::string by;                              ///< A column of the manifest to break results down by.
  std::vector<std::filesystem::path> against;  ///< Other methods' score files for the same manifest.
  std::filesystem::path report_file;           ///< One HTML page. It holds pictures of hands.
  std::filesystem::path plots_folder;          ///< The report's plots as SVG files. Made if missing.
  PictureKind pictures;
};

struct RefusedRow {
  std::size_t line = 0;  ///< In the manifest, from 1; 0 if a folder was given.
  std::filesystem::path file;
  Refusal refusal;
};

/// In the terms of ISO/IEC 19795-1. A rate is absent where there are too few pairs to give it. All but
/// `failure_to_acquire` and `frr` cover only the rows that were not refused.
struct ErrorRates {
  struct AtNominalFmr {
    int exponent = 0;                  ///< The nominal rate is 10^−exponent.
    std::optional<Rate> fnmr;          ///< At the threshold that gives this rate on these pairs.
    std::optional<Rate> measured_fmr;  ///< Impostor pairs that score `exponent` or more, if calibrated.
  };
  /// Each probe searches the references twice: all of them, and all but those of its own person.
  struct AtFpir {
    int exponent = 0;          ///< Searches without the person find someone at a rate of 10^−exponent.
    std::optional<Rate> fnir;  ///< Searches whose own hand is not first, or is under that threshold.
  };
  struct AtThreshold {
    std::optional<Rate> fmr;
    std::optional<Rate> fnmr;
    std::optional<Rate> frr;  ///< Counts a genuine pair with a refused row as rejected.
  };

  std::size_t rows = 0;
  std::size_t refused_rows = 0;
  std::size_t people = 0;  ///< A hand with no person counts as one.
  std::uint64_t genuine_pairs = 0;
  std::uint64_t impostor_pairs = 0;
  std::optional<Rate> failure_to_acquire;
  std::optional<Rate> eer;
  std::array<AtNominalFmr, 4> at_nominal_fmr = {{{3}, {4}, {5}, {6}}};
  /// From rank 1: the share of probes whose hand is among that many best hands, of probes whose hand is
  /// among the references. A tie is a miss.
  std::array<std::optional<Rate>, kMaxRank> rank;
  std::array<AtFpir, 3> at_fpir = {{{1}, {2}, {3}}};
  AtThreshold at_threshold;
};

/// The rows with one value in the chosen column, and the pairs in which one of them is a probe.
struct GroupRates : ErrorRates {
  std::string value;
};

/// Another method's rates, from its score file.
struct OtherRates : ErrorRates {
  std::string name;
  bool same_pairs = false;  ///< Whether the file holds exactly the pairs that were compared here.
  /// Its rates less those of the method evaluated, with the same people drawn for both in each resample.
  std::optional<Rate> eer_difference;
  std::array<std::optional<Rate>, 4> fnmr_difference;  ///< In the order of `at_nominal_fmr`.
};

/// Rows of `hand` that match `other_hand` too well for chance.
struct SuspectedLabel {
  enum class Kind {
    same_hand,   ///< They match their own hand too: one hand has two names.
    wrong_hand,  ///< They do not: they are filed under the wrong name.
  };

  Kind kind = Kind::same_hand;
  std::string hand;
  std::string other_hand;
  std::vector<std::string> files;  ///< Of those rows, as the manifest gives them.
  double score = 0;                ///< The highest.
};

struct Evaluation : ErrorRates {
  struct ByReason {
    RefusalReason reason;
    std::size_t rows = 0;
  };

  std::vector<RefusedRow> refused;
  std::vector<ByReason> refused_by_reason;   ///< The commonest first.
  std::optional<std::string> first_session;  ///< The one that gave the references, across sessions.
  std::optional<double> threshold;           ///< The least score that matches, if the method has one.
  std::vector<GroupRates> groups;
  std::vector<OtherRates> others;
  std::vector<SuspectedLabel> suspected_labels;  ///< Looked for only in calibrated scores.
};

/// Compares the rows of a manifest, or of a folder with a subfolder per hand (see docs/evaluation.md), on all
/// cores. The result does not depend on their number, and memory does not grow with the number of pairs.
/// Throws `Error`, naming the line, on a fault in the manifest or a file that cannot be read.
THENAR_API Evaluation evaluate(const std::filesystem::path& manifest, const EvaluationOptions& options = {});

/// A figure in words, the same in a terminal and in the report.
struct Finding {
  std::string label;
  std::string value;
};

THENAR_API std::vector<Finding> describe(const ErrorRates& rates);
THENAR_API std::vector<Finding> describe(const OtherRates& rates);
THENAR_API std::string describe(const SuspectedLabel& suspect);

struct ExportedRegions {
  std::filesystem::path manifest;
  std::size_t rows = 0;  ///< Written; refused ones are left out.
  std::vector<RefusedRow> refused;
};

/// Writes the region of each capture as a PNG crop, and last `manifest.csv`, which lists the crops with the
/// other columns of `manifest`. Throws `Error` as `evaluate` does, and unless `folder` is new or empty.
THENAR_API ExportedRegions export_regions(const std::filesystem::path& manifest,
                                          const std::filesystem::path& folder, PictureKind pictures = {},
                                          const EvaluationProgress& progress = {});

}  // namespace thenar
