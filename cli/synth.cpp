#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "progress_bar.hpp"

namespace thenar::cli {

Status run_synth(const std::string& folder, const SyntheticSet& set, const Output& output) {
  ProgressBar bar;
  const std::string manifest = write_synthetic_set(
      folder, set, [&](std::size_t done, std::size_t total) { bar.show("drawing", done, total); });
  return output.result(Status::success,
                       {{"manifest", manifest}, {"hands", set.hands}, {"rows", set.hands * set.captures}},
                       fmt::format("drew {} synthetic hands, {} captures of each: {}", set.hands,
                                   set.captures, printable(manifest)));
}

}  // namespace thenar::cli
