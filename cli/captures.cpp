#include "captures.hpp"

#include <tbb/parallel_for_each.h>

#include <future>

namespace thenar::cli {

std::vector<ReadCapture> read_captures(const CaptureOptions& options) {
  // Each task keeps its own error, so that the one reported is always that of the first file given.
  std::vector<std::packaged_task<ReadCapture()>> tasks;
  for (const CaptureOption& option : options.all) {
    for (const std::string& file : option.files) {
      tasks.emplace_back(
          [&] { return ReadCapture{file, Template::from_file(file, option.trait, option.framing)}; });
    }
  }
  if (tasks.empty())
    throw Error(ErrorCode::invalid_argument, "give --palm, --vein, --palm-crop or --vein-crop");
  tbb::parallel_for_each(tasks, [](auto& task) { task(); });
  std::vector<ReadCapture> captures;
  captures.reserve(tasks.size());
  for (auto& task : tasks) captures.push_back(task.get_future().get());
  return captures;
}

}  // namespace thenar::cli
