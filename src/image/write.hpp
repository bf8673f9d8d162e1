#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <string>

namespace thenar {

/// Writes CV_8UC1, CV_16UC1, or CV_8UC3 in RGB order. The file appears whole or not at all; failure throws
/// `Error`.
void write_png(const std::filesystem::path& file, const cv::Mat& pixels);

/// The bytes that `write_png` would write. Messages call the picture `name`.
std::string encode_png(const std::filesystem::path& name, const cv::Mat& pixels);

/// Writes CV_8UC1 or CV_8UC3 as `write_png` does, at a `quality` from 1 to 100.
void write_jpeg(const std::filesystem::path& file, const cv::Mat& pixels, int quality);

/// The same for CV_32FC1 in °C, as comma-separated rows with three decimals.
void write_temperatures(const std::filesystem::path& file, const cv::Mat& celsius);

}  // namespace thenar
