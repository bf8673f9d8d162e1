#include "sample.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "hand/locate.hpp"
#include "manifest/manifest.hpp"
#include "template/poses.hpp"

namespace thenar::bench {
namespace {

float usual_region_side(const std::vector<std::filesystem::path>& files, Trait trait, Framing framing) {
  std::vector<float> sides;
  for (std::size_t i = 0; i < files.size(); i += 1 + files.size() / 20) {
    const Image image = Image::read(files[i]);
    if (framing == Framing::crop) return image.width();
    if (const auto hand = locate_hand(image.picture(), trait)) sides.push_back(hand->body.side);
  }
  std::ranges::sort(sides);
  return sides.at(sides.size() / 2);
}

}  // namespace

Sample::Sample(const std::filesystem::path& manifest_file, std::size_t most_rows) {
  const Manifest manifest = Manifest::read(manifest_file);
  if (manifest.columns.size() != 1) throw manifest.fault(0, "give a manifest of one trait");
  trait_ = manifest.columns[0].trait;
  framing_ = manifest.columns[0].framing;
  std::vector<std::filesystem::path> files;
  const std::size_t count = std::min(most_rows, manifest.rows.size());
  for (std::size_t i = 0; i < count; ++i) {
    const auto& row = manifest.rows[i * manifest.rows.size() / count];
    hands_.push_back(row.hand);
    files.push_back(manifest.path_of(row, 0));
  }
  const double scale = kRegionPixels / usual_region_side(files, trait_, framing_);
  pictures_.resize(count);
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
    cv::Mat grey = Image::read(files[i]).picture().luma(1).pixels.clone();
    if (grey.depth() != CV_8U) cv::normalize(grey, grey, 0, 255, cv::NORM_MINMAX, CV_8U);
    cv::resize(grey, pictures_[i], {}, scale, scale, cv::INTER_AREA);
  });
}

Outcome Sample::under(const Fault& fault) const {
  std::vector<std::optional<Template>> made(pictures_.size());
  tbb::parallel_for(std::size_t{0}, made.size(), [&](std::size_t i) {
    cv::Mat levels;
    pictures_[i].convertTo(levels, CV_32F);
    fault.apply(levels, static_cast<int>(i));
    levels.convertTo(levels, CV_8U);
    const auto result = Template::from({trait_, Image(std::make_shared<Picture>(levels)), framing_});
    if (result) made[i] = *result;
  });
  std::vector<std::size_t> rows;
  std::vector<elastic::Code> codes;
  for (std::size_t i = 0; i < made.size(); ++i) {
    if (!made[i]) continue;
    rows.push_back(i);
    codes.push_back(made[i]->content().code);
  }
  std::vector<std::vector<double>> prominences(rows.size());
  tbb::parallel_for(std::size_t{0}, rows.size(), [&](std::size_t n) {
    prominences[n] = Poses(made[rows[n]]->content()).prominences(std::span(codes).first(n));
  });

  Outcome outcome{.refused = 1 - 1.0 * rows.size() / made.size(), .poses = Poses::count(framing_)};
  for (std::size_t n = 0; n < rows.size(); ++n) {
    for (std::size_t other = 0; other < n; ++other) {
      (hands_[rows[n]] == hands_[rows[other]] ? outcome.genuine : outcome.impostors)
          .push_back(prominences[n][other]);
    }
  }
  std::ranges::sort(outcome.impostors, std::greater());
  return outcome;
}

}  // namespace thenar::bench
