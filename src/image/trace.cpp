#include "image/trace.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "base/file.hpp"
#include "image/write.hpp"

namespace thenar {
namespace {

namespace fs = std::filesystem;

// A stage left by another capture would be taken for one of this capture's.
void clear_for_stages(const fs::path& folder) {
  for (const std::string& name : make_and_list_folder(folder)) {
    if (fnmatch("stage-[0-9][0-9]-*.png", name.c_str(), 0) == 0) remove_file(folder / name);
  }
}

void put_text(cv::Mat& sheet, const std::string& text, cv::Point start) {
  cv::putText(sheet, text, start, cv::FONT_HERSHEY_SIMPLEX, 0.5, cv::Scalar::all(255), 1, cv::LINE_AA);
}

}  // namespace

cv::Mat for_display(const cv::Mat& pixels) {
  if (pixels.channels() == 3) return pixels.clone();
  cv::Mat grey;
  if (pixels.depth() != CV_8U) cv::normalize(pixels, grey, 0, 255, cv::NORM_MINMAX, CV_8U);
  cv::Mat rgb;
  cv::cvtColor(grey.empty() ? pixels : grey, rgb, cv::COLOR_GRAY2RGB);
  return rgb;
}

cv::Mat Trace::overview(const std::string& caption) const {
  constexpr int kTile = 320;
  constexpr int kGap = 28;
  constexpr int kColumns = 3;
  const int rows = (static_cast<int>(stages_.size()) + kColumns - 1) / kColumns;
  cv::Mat sheet(2 * kGap + rows * (kTile + kGap), kGap + kColumns * (kTile + kGap), CV_8UC3,
                cv::Scalar::all(48));
  put_text(sheet, caption, {kGap, kGap - 6});
  for (int i = 0; i < std::ssize(stages_); ++i) {
    const auto& [name, picture] = stages_[i];
    const cv::Point corner(kGap + i % kColumns * (kTile + kGap), 2 * kGap + i / kColumns * (kTile + kGap));
    const int longer = std::max(picture.cols, picture.rows);
    const cv::Size size(std::max(1, picture.cols * kTile / longer),
                        std::max(1, picture.rows * kTile / longer));
    cv::resize(picture, sheet(cv::Rect(corner, size)), size, 0, 0,
               longer > kTile ? cv::INTER_AREA : cv::INTER_NEAREST);
    put_text(sheet, fmt::format("{} {}", i + 1, name), corner - cv::Point(0, 6));
  }
  return sheet;
}

void Trace::write(const fs::path& folder, const std::string& caption) const {
  clear_for_stages(folder);
  for (std::size_t i = 0; i < stages_.size(); ++i) {
    write_png(folder / fmt::format("stage-{:02}-{}.png", i + 1, stages_[i].name), stages_[i].picture);
  }
  write_png(folder / "overview.png", overview(caption));
}

}  // namespace thenar
