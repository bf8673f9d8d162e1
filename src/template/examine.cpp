#include "template/examine.hpp"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "elastic/encode.hpp"
#include "elastic/line_filters.hpp"
#include "elastic/symmetry.hpp"
#include "score/calibration.hpp"

namespace thenar {
namespace {

// The direction of each cell's dark lines as a hue. Coin flips cancel, and come out dim.
cv::Mat draw_field(const elastic::Field& field) {
  cv::Mat_<Point> sums(elastic::Field::kSide, elastic::Field::kSide, Point());
  for (int y = 0; y < sums.rows; ++y) {
    for (int x = 0; x < sums.cols; ++x) {
      for (int direction = 0; direction < elastic::kDirections; ++direction) {
        if ((field.cells[y * elastic::Field::kStride + x] >> direction & 1) != 0) continue;
        sums(y, x) += turned({1, 0}, radians(360) * direction / elastic::kDirections);
      }
    }
  }
  cv::GaussianBlur(sums, sums, {3, 3}, 0);
  cv::Mat_<cv::Vec3f> colours(sums.size());
  std::transform(sums.begin(), sums.end(), colours.begin(), [](Point sum) {
    return cv::Vec3f(cv::fastAtan2(sum.y, sum.x), 0.8F, squared(length(sum) / 1.7F));
  });
  cv::Mat drawing;
  cv::cvtColor(colours, drawing, cv::COLOR_HSV2RGB);
  drawing.convertTo(drawing, CV_8U, 255);
  return drawing;
}

// Patterns that would match in any two captures repeat themselves, turned or shifted, as skin does not.
void judge_patterns(Trait trait, const elastic::Field& upright, const elastic::Code& code, Quality& quality) {
  constexpr std::string_view kAdvice =
      "Stripes or a shadow hide the skin: light the hand evenly and clean the glass.";
  const double symmetry = prominence(half_turn_similarity(upright, code), code.redundancy, code.redundancy);
  quality.rate({"evenness", 6, 2, RefusalReason::patterned}, calibrated_score(trait, symmetry, 1).value,
               kAdvice);
  // Veins are smoother than palm lines, so their bits repeat more.
  const auto [limit, ample] = trait == Trait::palm ? std::pair(1.7F, 1.3F) : std::pair(2.2F, 1.7F);
  quality.rate({"variety", limit, ample, RefusalReason::patterned},
               1.0F * code.redundancy / elastic::Code::kRedundancyUnit, kAdvice);
}

}  // namespace

Examination examine(const Capture& capture, Trace& trace) {
  Examination examination{find_region(capture, trace)};
  auto& [found, code] = examination;
  if (!found.corners) return examination;
  const elastic::Field upright = encode(found.region, capture.trait, elastic::Pose::upright());
  trace.add("code", [&] { return draw_field(upright); });
  code = to_code(upright);
  judge_patterns(capture.trait, upright, code, found.quality);
  return examination;
}

}  // namespace thenar
