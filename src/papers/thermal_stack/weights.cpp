#include "papers/thermal_stack/weights.hpp"

#include <opencv2/core.hpp>

namespace thenar::papers::thermal_stack {
namespace {

using Covariance = cv::Matx<double, kFeatures, kFeatures>;

cv::Mat1f mean_of(const cv::Mat1f& features, const Rows& rows) {
  cv::Mat1f sum = cv::Mat1f::zeros(1, features.cols);
  for (const int row : rows) sum += features.row(row);
  return sum / static_cast<double>(rows.size());
}

// The mean over a resolution's cells of the outer product of a scaled difference with itself.
Covariance scatter(const float* values, const float* mean, std::size_t level, const Population& population) {
  const Resolution& resolution = kResolutions[level];
  Covariance sum;
  for (int cell = resolution.first; cell < resolution.first + resolution.cells(); ++cell) {
    cv::Vec<double, kFeatures> difference;
    for (int i = 0; i < kFeatures; ++i)
      difference[i] =
          (values[i * kRowLength + cell] - mean[i * kRowLength + cell]) * population.scale[level][i];
    sum += difference * difference.t();
  }
  return sum * (1.0 / resolution.cells());
}

}  // namespace

Population::Population(const cv::Mat1f& features, const Rows& rows) : mean(mean_of(features, rows)) {
  // A coarser grid has a quarter of the cells, so this gives each grid the same part in a row's error.
  constexpr double kCoarserWeighsMore = 4;
  for (std::size_t level = 0; level < kResolutions.size(); ++level) {
    const Resolution& resolution = kResolutions[level];
    const double deviation = std::pow(kCoarserWeighsMore, level);
    for (int i = 0; i < kFeatures; ++i) {
      const cv::Range cells = cv::Range(0, resolution.cells()) + (i * kRowLength + resolution.first);
      double variance = 0;
      for (const int row : rows)
        variance += cv::norm(features.row(row).colRange(cells), mean.colRange(cells), cv::NORM_L2SQR);
      variance /= static_cast<double>(rows.size()) * resolution.cells();
      scale[level][i] = variance > 0 ? static_cast<float>(deviation / std::sqrt(variance)) : 0;
    }
  }
}

Weights variation_ratios(const cv::Mat1f& features, const Rows& rows, const Population& population) {
  // Of the mean variance. The moments and the count rise together, so their covariance is nearly singular.
  constexpr double kRidge = 0.3;
  const cv::Mat1f own_mean = mean_of(features, rows);
  Weights weights{};
  for (std::size_t level = 0; level < kResolutions.size(); ++level) {
    Covariance within;
    for (const int row : rows) within += scatter(features[row], own_mean[0], level, population);
    within *= 1.0 / static_cast<double>(rows.size());
    within += Covariance::eye() * std::max(kRidge * cv::trace(within) / kFeatures, 1e-9);
    const Covariance between = scatter(own_mean[0], population.mean[0], level, population);
    const auto terms = within.solve(between, cv::DECOMP_CHOLESKY).diag();
    const double length = std::max(cv::norm(terms), 1e-12);
    for (int i = 0; i < kFeatures; ++i)
      weights[level][i] = static_cast<float>(terms(i) / length) * population.scale[level][i];
  }
  return weights;
}

Row integrate(const float* features, const Weights& weights) {
  Row row{};
  for (std::size_t level = 0; level < kResolutions.size(); ++level) {
    const Resolution& resolution = kResolutions[level];
    for (int cell = resolution.first; cell < resolution.first + resolution.cells(); ++cell) {
      for (int i = 0; i < kFeatures; ++i) row[cell] += weights[level][i] * features[i * kRowLength + cell];
    }
  }
  return row;
}

}  // namespace thenar::papers::thermal_stack
