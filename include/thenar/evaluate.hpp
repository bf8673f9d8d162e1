#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "thenar/result.hpp"
#include "thenar/score.hpp"

namespace thenar {

/// An evaluation holds 13 KB for each trait of each row.
inline constexpr std::size_t kMaxManifestRows = 250'000;

enum class Protocol {
  all_pairs,      ///< Each unordered pair of rows, once.
  cross_session,  ///< Every row of a later session, as probe, with every row of the first.
};

enum class EvaluationStage { reading, comparing };

struct EvaluationOptions {
  Protocol protocol = Protocol::all_pairs;
  double fmr = kDefaultFmr;
  /// If set, every pair's score is written here as CSV; the file appears only when it is complete.
  std::filesystem::path scores_file;
  /// Told of rows read, then of pairs compared: from any thread, never from two at once. It may throw to
  /// stop the evaluation.
  std::function<void(EvaluationStage, std::uint64_t done, std::uint64_t total)> progress;
};

struct RefusedRow {
  std::size_t line = 0;  ///< In the manifest, from 1.
  std::filesystem::path file;
  Refusal refusal;
};

/// Rates are fractions, and absent where there are too few pairs to give them. All but `frr` cover only
/// the rows that were not refused.
struct Evaluation {
  struct AtNominalFmr {
    int exponent = 0;                    ///< The nominal rate is 10^−exponent.
    std::optional<double> fnmr;          ///< At the threshold that gives this rate on these pairs.
    std::optional<double> measured_fmr;  ///< Impostor pairs that score `exponent` or more.
  };
  struct AtThreshold {
    std::optional<double> fmr;
    std::optional<double> fnmr;
    std::optional<double> frr;  ///< Counts a genuine pair with a refused row as rejected.
  };

  std::size_t rows = 0;
  std::vector<RefusedRow> refused;
  std::optional<std::string> first_session;  ///< The one that gave the references, across sessions.
  std::uint64_t genuine_pairs = 0;
  std::uint64_t impostor_pairs = 0;
  std::optional<double> eer;
  std::array<AtNominalFmr, 4> at_nominal_fmr = {{{3}, {4}, {5}, {6}}};
  std::optional<double> rank1;  ///< Of probes whose hand is among the references. A tie is a miss.
  Score threshold;
  AtThreshold at_threshold;
};

/// Compares the rows of a manifest (see docs/evaluation.md) on all cores. The result does not depend on
/// their number. Throws `Error`, naming the line, on a fault in the manifest or a file that cannot be read.
Evaluation evaluate(const std::filesystem::path& manifest, const EvaluationOptions& options = {});

}  // namespace thenar
