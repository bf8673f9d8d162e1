#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <mutex>
#include <span>
#include <string>

namespace thenar::server {

/// Counts for Prometheus. Safe to share between threads.
class Metrics {
 public:
  struct Gauge {
    const char* name;
    const char* help;
    std::size_t value;
  };

  /// `route` and `result` are the server's own words, never a client's, so there are few and none needs
  /// escaping.
  void count_request(std::string_view route, unsigned status, double seconds);
  void count_decision(std::string_view action, std::string_view result);

  /// In the text format, version 0.0.4.
  std::string text(std::span<const Gauge> gauges) const;

 private:
  static constexpr std::array kBounds = {0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0};
  struct Histogram {
    std::array<std::uint64_t, kBounds.size()> within{};
    std::uint64_t count = 0;
    double seconds = 0;
  };

  mutable std::mutex mutex_;
  // By their labels.
  std::map<std::string, std::uint64_t> requests_;
  std::map<std::string, std::uint64_t> decisions_;
  std::map<std::string, Histogram> times_;
};

}  // namespace thenar::server
