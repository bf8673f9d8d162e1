#include "watch.hpp"

#include <chrono>
#include <future>
#include <mutex>

namespace thenar::python {
namespace {

// Not a std::exception, so that nothing in the library takes it for a fault of its own.
struct Stopped {};

struct Step {
  const char* stage;
  std::uint64_t done;
  std::uint64_t total;
};

}  // namespace

void watch(py::handle progress, const std::function<void(const Report&)>& work) {
  std::mutex mutex;
  std::optional<Step> latest;
  bool stopping = false;
  const Report report = [&](const char* stage, std::uint64_t done, std::uint64_t total) {
    const std::scoped_lock lock(mutex);
    if (stopping) throw Stopped();
    latest = {stage, done, total};
  };
  const auto take_latest = [&] {
    const std::scoped_lock lock(mutex);
    return std::exchange(latest, std::nullopt);
  };

  constexpr std::chrono::milliseconds kPatience(50);  // Ctrl-C feels immediate.
  std::future<void> outcome = std::async(std::launch::async, [&] { work(report); });
  try {
    for (bool finished = false; !finished;) {
      finished = released([&] { return outcome.wait_for(kPatience) == std::future_status::ready; });
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      if (const auto step = take_latest(); step && !progress.is_none())
        progress(step->stage, step->done, step->total);
    }
  } catch (const py::error_already_set&) {
    released([&] {
      std::unique_lock lock(mutex);
      stopping = true;
      lock.unlock();
      outcome.wait();
    });
    throw;
  }
  outcome.get();
}

}  // namespace thenar::python
