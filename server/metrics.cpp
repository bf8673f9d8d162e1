#include "server/metrics.hpp"

#include <fmt/core.h>

namespace thenar::server {

void Metrics::count_request(std::string_view route, unsigned status, double seconds) {
  const std::string label = fmt::format("route=\"{}\"", route);
  const std::scoped_lock lock(mutex_);
  ++requests_[fmt::format("{},status=\"{}\"", label, status)];
  Histogram& times = times_[label];
  ++times.count;
  times.seconds += seconds;
  for (std::size_t nth = 0; nth < kBounds.size(); ++nth) times.within[nth] += seconds <= kBounds[nth] ? 1 : 0;
}

void Metrics::count_decision(std::string_view action, std::string_view result) {
  const std::scoped_lock lock(mutex_);
  ++decisions_[fmt::format(R"(action="{}",result="{}")", action, result)];
}

std::string Metrics::text(std::span<const Gauge> gauges) const {
  std::string text;
  const auto declare = [&](std::string_view name, std::string_view type, std::string_view help) {
    text += fmt::format("# HELP {0} {2}\n# TYPE {0} {1}\n", name, type, help);
  };
  const auto counter = [&](std::string_view name, std::string_view help, const auto& counts) {
    declare(name, "counter", help);
    for (const auto& [labels, count] : counts) text += fmt::format("{}{{{}}} {}\n", name, labels, count);
  };
  for (const auto& [name, help, value] : gauges) {
    declare(name, "gauge", help);
    text += fmt::format("{} {}\n", name, value);
  }
  const std::scoped_lock lock(mutex_);
  counter("thenar_requests_total", "Requests answered.", requests_);
  counter("thenar_decisions_total", "Matches, non-matches and refused captures.", decisions_);
  constexpr std::string_view kName = "thenar_request_seconds";
  declare(kName, "histogram", "From a request's headers to its answer.");
  for (const auto& [label, times] : times_) {
    for (std::size_t nth = 0; nth < kBounds.size(); ++nth)
      text += fmt::format("{}_bucket{{{},le=\"{}\"}} {}\n", kName, label, kBounds[nth], times.within[nth]);
    text += fmt::format("{0}_bucket{{{1},le=\"+Inf\"}} {2}\n{0}_sum{{{1}}} {3}\n{0}_count{{{1}}} {2}\n",
                        kName, label, times.count, times.seconds);
  }
  return text;
}

}  // namespace thenar::server
