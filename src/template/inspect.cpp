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

Inspection inspect_into(Trace& trace, const Capture& capture) {
  const FoundRegion found = examine(capture, trace).found;
  std::vector<Corner> outline;
  if (found.mask)
    for (const Point point : found.mask->outline()) outline.push_back({point.x, point.y});
  return {found.quality.refusal(), found.corners, outline, found.quality.components(),
          range_of(capture.image.picture().temperatures())};
}

std::string caption_of(const Inspection& inspection) {
  return inspection.refusal ? "refused: " + std::string(name_of(inspection.refusal->reason)) : "usable";
}

}  // namespace

Inspection inspect(const Capture& capture, const std::filesystem::path& folder) {
  Trace trace(!folder.empty());
  Inspection inspection = inspect_into(trace, capture);
  if (folder.empty()) return inspection;
  trace.write(folder, caption_of(inspection));
  if (const cv::Mat& celsius = capture.image.picture().temperatures(); !celsius.empty())
    write_temperatures(folder / "temperatures.csv", celsius);
  return inspection;
}

IllustratedInspection inspect_with_pictures(const Capture& capture) {
  Trace trace(true);
  IllustratedInspection all{inspect_into(trace, capture)};
  for (const auto& [name, picture] : trace.stages()) all.stages.push_back({name, encode_png(name, picture)});
  all.overview_png = encode_png("overview", trace.overview(caption_of(all.inspection)));
  return all;
}

}  // namespace thenar
