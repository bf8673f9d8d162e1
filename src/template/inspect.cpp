#include "thenar/inspect.hpp"

#include <opencv2/core.hpp>

#include "image/picture.hpp"
#include "image/write.hpp"
#include "template/examine.hpp"

namespace thenar {
namespace {

std::optional<TemperatureRange> range_of(const cv::Mat& celsius) {
  if (celsius.empty()) return std::nullopt;
  TemperatureRange range{.mean = cv::mean(celsius)[0]};
  cv::minMaxLoc(celsius, &range.min, &range.max);
  return range;
}

}  // namespace

Inspection inspect(const Capture& capture, const std::filesystem::path& folder) {
  Trace trace(!folder.empty());
  const FoundRegion found = examine(capture, trace).found;
  const cv::Mat& celsius = capture.image.picture().temperatures();
  const auto& refusal = found.quality.refusal();
  if (!folder.empty()) {
    trace.write(folder, refusal ? "refused: " + std::string(name_of(refusal->reason)) : "usable");
    if (!celsius.empty()) write_temperatures(folder / "temperatures.csv", celsius);
  }
  return {refusal, found.corners, found.quality.components(), range_of(celsius)};
}

}  // namespace thenar
