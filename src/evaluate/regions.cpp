#include <fmt/format.h>

#include <opencv2/imgproc.hpp>

#include "base/file.hpp"
#include "base/parallel.hpp"
#include "image/write.hpp"
#include "manifest/header.hpp"
#include "manifest/presentations.hpp"
#include "table/delimited.hpp"
#include "template/content.hpp"

namespace thenar {
namespace {

namespace fs = std::filesystem;

// The column that gives each row's key in the manifest that it came from.
constexpr std::string_view kOriginal = "original";

// A crop cannot mark pixels as unknown, and the edge of a black patch would look alike in any two hands.
// So each takes the mean of the known pixels near it, from ever further away.
cv::Mat as_crop(Region region) {
  const cv::Mat pixels(Region::kSide, Region::kSide, CV_8U, region.pixels.data());
  const cv::Rect core(Region::kMargin, Region::kMargin, Region::kCoreSide, Region::kCoreSide);
  for (int reach = 2; reach <= Region::kSide && cv::countNonZero(pixels(core)) < core.area(); reach *= 2) {
    const cv::Size window(2 * reach + 1, 2 * reach + 1);
    cv::Mat sum;
    cv::Mat count;
    cv::boxFilter(pixels, sum, CV_32F, window, {-1, -1}, false);
    cv::boxFilter(cv::min(pixels, 1), count, CV_32F, window, {-1, -1}, false);
    cv::Mat mean;
    cv::divide(sum, cv::max(count, 1), mean, 1, CV_8U);
    mean.copyTo(pixels, pixels == Region::kUnknown);
  }
  return pixels(core).clone();
}

std::string crop_name(const Manifest& manifest, std::size_t row, std::size_t column) {
  return fmt::format("{}/{:06}.png", name_of(manifest.columns[column].trait), row + 1);
}

std::string list_crops(const Manifest& manifest, const Presentations& presentations) {
  std::vector<std::size_t> kept;
  for (std::size_t index = 0; index < manifest.names.size(); ++index) {
    const std::string& name = manifest.names[index];
    if (name != kOriginal && std::ranges::count(manifest.columns, name, column_name_of) == 0)
      kept.push_back(index);
  }
  std::string text;
  const auto add = [&](std::string_view cell, char ending = ',') { text += csv_cell(cell) + ending; };
  for (const std::size_t index : kept) add(manifest.names[index]);
  for (const PictureKind kind : manifest.columns) add(column_name_of({kind.trait, Framing::crop}));
  add(kOriginal, '\n');
  for (std::size_t row = 0; row < manifest.rows.size(); ++row) {
    if (presentations.refused[row]) continue;
    for (const std::size_t index : kept) add(manifest.rows[row].cells[index]);
    for (std::size_t column = 0; column < manifest.columns.size(); ++column)
      add(crop_name(manifest, row, column));
    add(manifest.rows[row].key(), '\n');
  }
  return text;
}

}  // namespace

ExportedRegions export_regions(const fs::path& manifest_file, const fs::path& folder, PictureKind pictures,
                               const EvaluationProgress& progress) {
  const Manifest manifest = Manifest::read(manifest_file, pictures);
  if (!make_and_list_folder(folder).empty())
    throw fault_in(folder.string(), 0, "the folder holds files; name a new or empty one",
                   ErrorCode::unwritable_file);
  const Presentations presentations = read_presentations(manifest, progress);

  for (const PictureKind kind : manifest.columns) make_folder(folder / name_of(kind.trait));
  in_parallel(manifest.rows.size(), [&](std::size_t row) {
    const std::vector<Template>& templates = presentations.templates[row];
    for (std::size_t column = 0; column < templates.size(); ++column)
      write_png(folder / crop_name(manifest, row, column), as_crop(templates[column].content().region));
  });
  const fs::path listing = folder / "manifest.csv";
  const std::string text = list_crops(manifest, presentations);
  OutputFile output(listing);
  output.write(std::as_bytes(std::span(text)));
  output.commit();
  return {listing, manifest.rows.size() - presentations.refusals.size(), presentations.refusals};
}

}  // namespace thenar
