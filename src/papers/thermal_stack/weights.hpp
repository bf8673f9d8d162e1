#pragma once

#include "papers/thermal_stack/dominant_points.hpp"
#include "papers/trial.hpp"

namespace thenar::papers::thermal_stack {

/// For each resolution, a factor for each feature.
using Weights = std::array<std::array<float, kFeatures>, kResolutions.size()>;

/// What the weights of every hand are measured against. In this file a row of `features` holds the
/// `dominant_points` of one capture, feature after feature.
struct Population {
  Population(const cv::Mat1f& features, const Rows& rows);

  cv::Mat1f mean;   ///< One row.
  Weights scale{};  ///< Gives the features of a resolution one deviation among the rows.
};

/// §VI-A, equations 8 to 10, for the hand with these rows. A feature's weight is its term of the trace, and
/// each resolution's weights have length 1 before they are multiplied by the population's scale.
Weights variation_ratios(const cv::Mat1f& features, const Rows& rows, const Population& population);

using Row = std::array<float, kRowLength>;

/// Equation 11: the dominant point row of one capture.
Row integrate(const float* features, const Weights& weights);

}  // namespace thenar::papers::thermal_stack
