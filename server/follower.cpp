#include "server/follower.hpp"

#include "server/response.hpp"

namespace thenar::server {

Follower::Follower(Gallery gallery, Access access)
    : gallery_(std::move(gallery)),
      access_(std::move(access)),
      thread_([this](const std::stop_token& stop) { follow(stop); }) {}

void Follower::follow(const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds kLookEvery{200};
  constexpr std::chrono::minutes kForgetEvery{10};
  Clock::time_point forgot = Clock::now();
  for (bool failing = false; !stop.stop_requested();) {
    try {
      people_ = gallery_.load();
      ready_ = true;
      if (std::exchange(failing, false)) log_line("the gallery can be reached again");
      if (Clock::now() > forgot + kForgetEvery) {
        forgot = Clock::now();
        access_.forget_expired();
      }
      gallery_.await_change(kLookEvery);
    } catch (const std::exception& error) {
      ready_ = false;
      if (!std::exchange(failing, true)) log_line(error.what());
      std::this_thread::sleep_for(kLookEvery);
    }
  }
}

}  // namespace thenar::server
