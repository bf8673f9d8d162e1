#include <fmt/core.h>

#include <mutex>

#include "base/parallel.hpp"
#include "thenar/compare.hpp"

namespace thenar {

void score_matrix(std::span<const Template> references, std::span<const Template> probes,
                  std::span<double> scores,
                  const std::function<void(std::uint64_t done, std::uint64_t total)>& progress) {
  if (scores.size() != references.size() * probes.size()) {
    throw Error(ErrorCode::invalid_argument, fmt::format("{} references and {} probes do not give {} scores",
                                                         references.size(), probes.size(), scores.size()));
  }
  if (scores.empty()) return;
  // References. A few milliseconds of work, so that one probe can use all cores and can be stopped soon.
  constexpr std::size_t kRun = 256;
  std::mutex reporting;
  std::uint64_t done = 0;
  in_parallel(probes.size(), [&](std::size_t column) {
    const Probe probe(probes[column]);
    in_parts(references.size(), kRun, [&](std::size_t first, std::size_t end) {
      const auto run = probe.scores(references.subspan(first, end - first));
      for (std::size_t i = 0; i < run.size(); ++i)
        scores[(first + i) * probes.size() + column] = run[i].value;
      if (!progress) return;
      const std::scoped_lock lock(reporting);
      progress(done += run.size(), scores.size());
    });
  });
}

}  // namespace thenar
