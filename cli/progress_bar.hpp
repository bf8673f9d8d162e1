#pragma once

#include <chrono>
#include <cstdint>
#include <string_view>

namespace thenar::cli {

/// One line on standard error, if that is a terminal. It is erased when the work is done or abandoned.
class ProgressBar {
 public:
  ProgressBar();
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() { erase(); }

  void show(std::string_view label, std::uint64_t done, std::uint64_t total);

 private:
  void erase();

  bool on_terminal_;
  bool drawn_ = false;
  std::chrono::steady_clock::time_point drawn_at_;
};

}  // namespace thenar::cli
