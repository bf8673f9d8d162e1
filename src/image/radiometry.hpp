#pragma once

#include <opencv2/core/mat.hpp>

namespace thenar {

/// A black body at T kelvin gives r1 / (r2 × (exp(b / T) − f)) − offset counts.
struct PlanckCurve {
  double r1;
  double r2;
  double b;
  double f;
  double offset;
};

/// Transmission over a distance, as the sum of two bands that are weighted `x` and 1 − `x`.
struct Atmosphere {
  double kelvin;
  double metres;
  double humidity;  ///< Relative, from 0 to 1.
  double x;
  double alpha1;  ///< Attenuation by dry air.
  double alpha2;
  double beta1;  ///< Attenuation by water vapour.
  double beta2;
  double stated_transmission;  ///< Stands in for the model unless it is 0.
};

/// What a FLIR camera records about itself and about the way from the object to its sensor.
struct Radiometry {
  PlanckCurve curve;
  Atmosphere air;
  double emissivity;
  double reflected_kelvin;
  double window_transmission;
  double window_kelvin;
};

/// The object's temperature at each pixel, as CV_32FC1 in °C and no lower than −40.
/// Throws `Error` if the values make no physical sense.
cv::Mat celsius_from_counts(const cv::Mat1w& counts, const Radiometry& radiometry);

}  // namespace thenar
