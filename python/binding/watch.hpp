#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "binding.hpp"

// Ways to call the library with the GIL released. The work must touch no Python object.
namespace thenar::python {

template <typename Work>
auto released(const Work& work) {
  const py::gil_scoped_release others_may_run;
  return work();
}

/// Safe to call from any thread. It throws once the work should stop.
using Report = std::function<void(const char* stage, std::uint64_t done, std::uint64_t total)>;

/// Does long work on another thread, since Python handles signals on its main thread only. This one waits,
/// passes reports on to `progress` unless that is None, and stops the work if it or a signal handler raises.
void watch(py::handle progress, const std::function<void(const Report&)>& work);

template <typename Work>
auto watched(py::handle progress, const Work& work) {
  std::optional<std::invoke_result_t<Work, const Report&>> result;
  watch(progress, [&](const Report& report) { result = work(report); });
  return std::move(*result);
}

/// For work that has one stage.
inline auto as_stage(const char* stage, const Report& report) {
  return [stage, &report](std::uint64_t done, std::uint64_t total) { report(stage, done, total); };
}

}  // namespace thenar::python
