#pragma once

#include <optional>
#include <string_view>

#include "image/picture.hpp"

// Decides whether numbers are temperatures, and in which unit. Each function may overwrite its pixels.
namespace thenar {

inline constexpr double kZeroCelsiusInKelvin = 273.15;

/// From CV_32FC1 in °C, all finite.
Picture picture_from_celsius(const cv::Mat& celsius);

/// The same, but pixels with no reading are filled in. Throws `Error` if the rest cannot be °C.
Picture picture_from_readings(cv::Mat celsius);

/// From CV_16UC1, which holds temperatures if its values can only sensibly be centikelvin. A Lepton's
/// telemetry rows are dropped.
Picture picture_from_words(cv::Mat words);

/// From CV_32FC1: °C, °F, kelvin or centikelvin as the values show, or else plain levels. Pixels that are
/// not finite are filled in; throws `Error` if all are.
Picture picture_from_floats(cv::Mat values);

/// Nothing if the text is not a table of numbers. Throws `Error` if it is a faulty one.
std::optional<Picture> picture_from_table(std::string_view text);

}  // namespace thenar
