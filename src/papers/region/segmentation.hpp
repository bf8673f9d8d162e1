#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

namespace thenar::papers {

/// Square roots of the counts of 8-bit levels: the noise of each bin is then alike, and a plain background
/// does not dwarf a hand.
std::vector<float> smooth_histogram(const cv::Mat& levels);

/// The mode method (2015 §2.1; 2004 §III, step 1) on 8-bit levels: the valley between the histogram's two
/// peaks, or the deepest if there are more. Nothing for one peak.
std::optional<int> mode_threshold(const cv::Mat& levels);

/// Dilates twice and erodes twice (2015 equations 1 and 2).
cv::Mat repaired(const cv::Mat& binary);

}  // namespace thenar::papers
