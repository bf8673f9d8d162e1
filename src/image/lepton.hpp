#pragma once

#include <cstddef>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <span>

namespace thenar {

/// The pixels of a FLIR Lepton's frame without the telemetry rows above or below them, in centikelvin if the
/// telemetry says that they are in tenths of a kelvin. Any other picture is returned as it is.
cv::Mat1w without_lepton_telemetry(const cv::Mat1w& frame);

/// The words of a file with no header, in the processor's order, if it is as long as one Lepton frame.
std::optional<cv::Mat1w> bare_lepton_frame(std::span<const std::byte> bytes);

}  // namespace thenar
