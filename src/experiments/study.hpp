#pragma once

#include <mutex>
#include <opencv2/core/mat.hpp>

#include "manifest/presentations.hpp"
#include "papers/trial.hpp"
#include "thenar/experiments.hpp"

namespace thenar::papers {

/// What a protocol needs in order to run at all.
struct Needs {
  /// Of the paper's own protocol.
  static Needs of(PaperMethod method);

  PaperMethod method;
  int hands;
  int captures;  ///< Of each.
};

/// A manifest as a paper's method sees it. Its rows keep their indices, and its hands their `hand_index`.
struct Study {
  /// Reads no picture. Throws `Error` if the options, the manifest's size or its traits rule the method out.
  Study(const std::filesystem::path& file, PictureKind pictures, const MethodOptions& options);

  /// Throws `Error` if the file is not a picture that can be read.
  Capture capture(std::size_t row, std::size_t column) const;
  RefusedRow refusal(std::size_t row, std::size_t column, const Refusal& refusal) const;

  /// The rows of each hand that are not refused: all of them if `refused` is empty.
  Cohort usable(const std::vector<bool>& refused) const;
  /// Empties the hands that have too few rows and gives their names. Throws `Error` if too few are left.
  std::vector<std::string> leave_out_scarce(Cohort& cohort, const Needs& needs) const;

  Manifest manifest;
  std::vector<std::size_t> columns;  ///< Those of the manifest's that the method uses.
  std::vector<std::string> hands;
  std::vector<int> sessions;  ///< A number for each row.
};

/// One row of features for each of a manifest's, filled from any thread.
class FeatureTable {
 public:
  explicit FeatureTable(std::size_t rows) : rows_(rows) {}

  void set(std::size_t row, const cv::Mat1f& features);
  /// Rows that were not set are zeros.
  const cv::Mat1f& matrix() const { return matrix_; }

 private:
  std::size_t rows_;
  std::once_flag sized_;
  cv::Mat1f matrix_;
};

struct StudyFeatures : RowRefusals {
  cv::Mat1f matrix;
  std::size_t default_engine_regions = 0;
};

StudyFeatures read_features(const Study& study, const MethodOptions& options,
                            const EvaluationProgress& progress);

/// At the trial's threshold.
MeasuredRates rates_of(const Trial& trial);

/// The test of the paper's own protocol.
Trial run_paper_protocol(const Study& study, const cv::Mat1f& features, const Cohort& cohort,
                         const MethodOptions& options);

}  // namespace thenar::papers
