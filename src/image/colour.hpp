#pragma once

#include "image/picture.hpp"

namespace thenar {

enum class ChannelOrder { rgb, bgr };

/// From full-size CV_8UC3, or CV_8UC4 whose last channel is ignored. Keeps no reference to the pixels.
Picture picture_from_colour(const cv::Mat& pixels, ChannelOrder order);

/// From the same pixels, fills CV_8UC1 `luma` at their size and RGB `reduced` at 1/`reduction` of it, which
/// is a power of two up to 16.
void split_colour(const cv::Mat& pixels, ChannelOrder order, int reduction, cv::Mat luma, cv::Mat reduced);

/// The luma of RGB pixels. Grey pixels are returned as they are.
cv::Mat luma_of(const cv::Mat& pixels);

}  // namespace thenar
