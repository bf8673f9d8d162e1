#pragma once

#include "papers/trial.hpp"
#include "papers/wavelet_svm/machine.hpp"
#include "thenar/method.hpp"

namespace thenar::papers::wavelet_svm {

/// A claim's positives and then its negatives.
Rows samples_of(const Claim& claim);

/// Element (i, j) is the squared distance from row `probes[i]` to row `samples[j]` of `features`.
cv::Mat1f squared_distances(const cv::Mat1f& features, const Rows& probes, const Rows& samples);

/// Trains a claim's machine with each kernel and gives the claim, scored, for each.
std::vector<Claim> score_claim(const cv::Mat1f& features, const Claim& claim,
                               std::span<const Kernel> kernels);

/// The kernel with the least FRR + FAR in an inner cross validation on `training`. It is one for all hands,
/// since the few rows of one hand give most kernels no error at all. What `parameters` fixes is not searched.
Kernel search_kernel(const cv::Mat1f& features, const Cohort& training,
                     const WaveletSvmParameters& parameters, Lots& lots);

}  // namespace thenar::papers::wavelet_svm
