#include "progress_bar.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdio>
#include <string>

namespace thenar::cli {

ProgressBar::ProgressBar() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

void ProgressBar::show(std::string_view label, std::uint64_t done, std::uint64_t total) {
  constexpr std::chrono::milliseconds kRedrawInterval(100);
  constexpr std::uint64_t kWidth = 30;
  if (done >= total) return erase();
  const auto now = std::chrono::steady_clock::now();
  if (!on_terminal_ || (drawn_ && now - drawn_at_ < kRedrawInterval)) return;
  const std::string filled(kWidth * done / total, '#');
  std::fputs(
      fmt::format("\r{:<9} [{:<{}}] {:3}%  {} of {}", label, filled, kWidth, 100 * done / total, done, total)
          .c_str(),
      stderr);
  drawn_ = true;
  drawn_at_ = now;
}

void ProgressBar::erase() {
  if (drawn_) std::fputs("\r\033[K", stderr);
  drawn_ = false;
}

}  // namespace thenar::cli
