#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <string>
#include <vector>

namespace thenar {

/// 8-bit RGB to look at or draw on. Deeper grey is stretched from its least value to its greatest.
cv::Mat for_display(const cv::Mat& pixels);

/// Pictures of a method's stages, for a person to look at.
class Trace {
 public:
  /// One that is not `wanted` draws nothing and costs nothing.
  explicit Trace(bool wanted = false) : wanted_(wanted) {}

  /// `draw` gives grey of any depth, or 8-bit RGB. `name` becomes part of a file's name.
  template <typename Draw>
  void add(std::string_view name, const Draw& draw) {
    if (wanted_) stages_.push_back({std::string(name), for_display(draw())});
  }

  /// Writes stage-NN-name.png for each stage and overview.png with all of them under `caption`, which is
  /// ASCII. Removes the stages of an earlier trace. Throws `Error` on failure.
  void write(const std::filesystem::path& folder, const std::string& caption) const;

  struct Stage {
    std::string name;
    cv::Mat picture;
  };
  const std::vector<Stage>& stages() const { return stages_; }
  cv::Mat overview(const std::string& caption) const;

 private:
  bool wanted_;
  std::vector<Stage> stages_;
};

}  // namespace thenar
