#pragma once

#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

namespace thenar::papers::wavelet_svm {

/// The C of equation 13, and γ = 1 / 2σ² of equation 14.
struct Kernel {
  double cost = 1;
  double gamma = 1;
};

/// A support vector machine (§5) for one hand. It sees samples only through their squared distances, so a
/// search for the kernel computes those once.
struct Machine {
  /// `distances` is square, between the samples. The first `positives` of them are the hand's own.
  static Machine train(const cv::Mat1f& distances, int positives, Kernel kernel);

  /// From a probe's squared distance to each sample. 0 or more accepts it.
  float decide(std::span<const float> distances) const;

  std::vector<double> coefficients;  ///< For each sample, αy: zero unless it is a support vector.
  double bias = 0;
  double gamma = 0;
};

}  // namespace thenar::papers::wavelet_svm
