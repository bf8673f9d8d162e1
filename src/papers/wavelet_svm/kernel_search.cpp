#include "papers/wavelet_svm/kernel_search.hpp"

#include <algorithm>
#include <cmath>
#include <opencv2/core.hpp>
#include <opencv2/core/hal/hal.hpp>

#include "base/parallel.hpp"
#include "papers/wavelet_svm/folds.hpp"

namespace thenar::papers::wavelet_svm {
namespace {

double mean_squared_distance(const cv::Mat1f& features, const Rows& rows) {
  cv::Mat1f sum = cv::Mat1f::zeros(1, features.cols);
  for (const int row : rows) sum += features.row(row);
  const auto count = static_cast<double>(rows.size());
  const cv::Mat1f mean(sum / count);
  double spread = 0;
  for (const int row : rows) spread += cv::hal::normL2Sqr_(features[row], mean[0], features.cols);
  return 2 * spread / count;
}

// From the widest kernel to the narrowest, in units that suit any number of features.
std::vector<Kernel> kernel_grid(double usual_distance, const WaveletSvmParameters& parameters) {
  std::vector<double> gammas = {0.5, 1, 1.5, 2, 2.5, 3, 4, 6};
  for (double& gamma : gammas) gamma /= std::max(usual_distance, 1e-6);
  if (parameters.gamma) gammas = {*parameters.gamma};
  std::vector<Kernel> kernels;
  for (const double gamma : gammas) {
    for (const double cost : parameters.cost ? std::vector{*parameters.cost} : std::vector{1.0, 16.0})
      kernels.push_back({cost, gamma});
  }
  return kernels;
}

std::vector<Claim> draw_inner_claims(const Cohort& training, Lots& lots) {
  // Enough to tell error rates a quarter of a percent apart. Impostors cost no training, so there are more.
  constexpr std::size_t kEnoughGenuine = 400;
  constexpr std::size_t kImpostorsEach = 4;
  std::vector<Claim> claims;
  std::size_t genuine = 0;
  for (const Fold& fold : deal_folds(training, fold_count(training, {}), lots)) {
    for (int hand = 0; hand < std::ssize(training) && genuine < kEnoughGenuine; ++hand) {
      const std::size_t own = fold.test[hand].size();
      auto claim = own > 0 ? draw_claim(fold, hand, kImpostorsEach * own, lots) : std::nullopt;
      if (!claim || claim->impostor.rows.empty()) continue;
      claims.push_back(std::move(*claim));
      genuine += own;
    }
  }
  return claims;
}

double mean_over(const std::vector<Claim>& claims, Claim::Probes Claim::* kind, const auto& measure) {
  double sum = 0;
  double count = 0;
  for (const Claim& claim : claims) {
    for (const float score : (claim.*kind).scores) sum += measure(score);
    count += static_cast<double>((claim.*kind).scores.size());
  }
  return sum / count;
}

// FRR + FAR, with a near miss counted in part. Whole errors are too few to choose between good kernels.
double soft_error(const std::vector<Claim>& claims) {
  constexpr double kNearness = 0.1;  // Of the distance between the mean genuine and impostor scores.
  const double gap = mean_over(claims, &Claim::genuine, std::identity()) -
                     mean_over(claims, &Claim::impostor, std::identity());
  const auto accepted = [&](float score) {
    return (1 + std::tanh(score / (2 * kNearness * std::max(gap, 1e-6)))) / 2;
  };
  return 1 - mean_over(claims, &Claim::genuine, accepted) + mean_over(claims, &Claim::impostor, accepted);
}

}  // namespace

Rows samples_of(const Claim& claim) { return all_rows({claim.references, claim.negatives}); }

cv::Mat1f squared_distances(const cv::Mat1f& features, const Rows& probes, const Rows& samples) {
  cv::Mat1f distances(static_cast<int>(probes.size()), static_cast<int>(samples.size()));
  const bool symmetric = probes == samples;
  for (int i = 0; i < distances.rows; ++i) {
    for (int j = 0; j < distances.cols; ++j) {
      distances(i, j) = symmetric && j < i
                            ? distances(j, i)
                            : cv::hal::normL2Sqr_(features[probes[i]], features[samples[j]], features.cols);
    }
  }
  return distances;
}

std::vector<Claim> score_claim(const cv::Mat1f& features, const Claim& claim,
                               std::span<const Kernel> kernels) {
  const Rows samples = samples_of(claim);
  const cv::Mat1f between = squared_distances(features, samples, samples);
  const cv::Mat1f genuine = squared_distances(features, claim.genuine.rows, samples);
  const cv::Mat1f impostor = squared_distances(features, claim.impostor.rows, samples);
  std::vector<Claim> scored;
  for (const Kernel kernel : kernels) {
    const Machine machine = Machine::train(between, static_cast<int>(claim.references.size()), kernel);
    const auto decide = [&](const cv::Mat1f& probes) {
      std::vector<float> scores(probes.rows);
      for (int i = 0; i < probes.rows; ++i) scores[i] = machine.decide({probes[i], samples.size()});
      return scores;
    };
    scored.push_back(claim);
    scored.back().genuine.scores = decide(genuine);
    scored.back().impostor.scores = decide(impostor);
  }
  return scored;
}

Kernel search_kernel(const cv::Mat1f& features, const Cohort& training,
                     const WaveletSvmParameters& parameters, Lots& lots) {
  const std::vector<Kernel> kernels =
      kernel_grid(mean_squared_distance(features, all_rows(training)), parameters);
  // Drawn even when there is nothing to choose, so that later draws do not depend on the parameters.
  const std::vector<Claim> claims = draw_inner_claims(training, lots);
  if (kernels.size() == 1 || claims.empty()) return kernels[kernels.size() / 2];
  std::vector scored(kernels.size(), std::vector<Claim>(claims.size()));
  in_parallel(claims.size(), [&](std::size_t nth) {
    std::vector<Claim> by_kernel = score_claim(features, claims[nth], kernels);
    for (std::size_t i = 0; i < kernels.size(); ++i) scored[i][nth] = std::move(by_kernel[i]);
  });

  std::vector<double> errors(kernels.size());
  std::ranges::transform(scored, errors.begin(), soft_error);
  return kernels[std::ranges::min_element(errors) - errors.begin()];
}

}  // namespace thenar::papers::wavelet_svm
