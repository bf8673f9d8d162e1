#include "captures.hpp"

namespace thenar::cli {

std::vector<ReadCapture> read_captures(const CaptureOptions& options) {
  std::vector<ReadCapture> captures;
  for (const CaptureOption& option : options.all) {
    for (const std::string& file : option.files)
      captures.push_back({file, Template::from_file(file, option.trait, option.framing)});
  }
  if (captures.empty())
    throw Error(ErrorCode::invalid_argument, "give --palm, --vein, --palm-crop or --vein-crop");
  return captures;
}

}  // namespace thenar::cli
