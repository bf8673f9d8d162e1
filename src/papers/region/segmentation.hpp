#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

namespace thenar::papers {

/// Square roots of the counts of 8-bit levels: the noise of each bin is then alike, and a plain background
/// does not dwarf a hand.
std::vector<float> smooth_histogram(const cv::Mat& levels);

/// The mode method (2015 §2.1; 2004 §III, step 1) on 8-bit levels: the valley between the histogram's two
/// peaks. Where there are more peaks, the deepest valley on either side of it follows. Empty for one peak.
std::vector<int> mode_thresholds(const cv::Mat& levels);

/// For a histogram without a valley: thresholds that leave above them the shares of a picture that a hand
/// may fill.
std::vector<int> share_thresholds(const cv::Mat& levels);

/// Dilates twice and erodes twice (2015 equations 1 and 2).
cv::Mat repaired(const cv::Mat& binary);

}  // namespace thenar::papers
