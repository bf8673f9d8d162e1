#pragma once

#include "papers/wavelet_svm/kernel_search.hpp"

namespace thenar::papers::wavelet_svm {

/// Takes each feature to [0, 1] on the rows that it was fitted to.
struct Scaling {
  static Scaling fit(const cv::Mat1f& features, const Rows& rows);
  cv::Mat1f apply(const cv::Mat1f& features) const;

  cv::Mat1f low;
  cv::Mat1f gain;
};

/// A machine for each hand of a cohort, trained on all its rows.
struct Verifier {
  struct Hand {
    Rows samples;
    Machine machine;
  };

  /// Every hand has a row, and there are two hands or more.
  static Verifier train(const cv::Mat1f& features, const Cohort& cohort, const MethodOptions& options);

  float score(int hand, const cv::Mat1f& features) const;
  double threshold() const { return 0; }

  Scaling scaling;
  cv::Mat1f samples;  ///< Scaled.
  std::vector<Hand> hands;
};

/// The paper's protocol (§5): k-fold cross validation with as many impostors as genuine probes. The claims
/// depend on the cohort, the number of folds and the seed alone. Throws `Error` if no hand can fill the
/// folds.
Trial cross_validate(const cv::Mat1f& features, const Cohort& cohort, const MethodOptions& options);

/// Trains on one part and tests each machine on the other: its own hand, and all that gave it no negative.
Trial hold_out(const cv::Mat1f& features, const Fold& fold, const MethodOptions& options);

}  // namespace thenar::papers::wavelet_svm
