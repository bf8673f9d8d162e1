#include "thenar/synth.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "command.hpp"
#include "progress_bar.hpp"

namespace thenar::cli {
namespace {

struct SynthRequest {
  std::string folder;
  SyntheticSet set;
};

Status run(const SynthRequest& given, const Output& output) {
  const auto& [folder, set] = given;
  ProgressBar bar;
  const std::string manifest = write_synthetic_set(
      folder, set, [&](std::size_t done, std::size_t total) { bar.show("drawing", done, total); });
  return output.result(Status::success,
                       {{"manifest", manifest}, {"hands", set.hands}, {"rows", set.hands * set.captures}},
                       fmt::format("drew {} synthetic hands, {} captures of each: {}", set.hands,
                                   set.captures, printable(manifest)));
}

}  // namespace

Command synth_command() {
  const auto given = std::make_shared<SynthRequest>();
  return {"synth",
          "Draw synthetic hands and their manifest",
          {{"folder", &given->folder, "A new or empty folder", "DIR", true},
           {"--hands", &given->set.hands, "Number of hands, two to a person"},
           {"--captures", &given->set.captures, "Captures of each hand"},
           {"--seed", &given->set.seed, "The same seed draws the same pictures"},
           {"--fists", &given->set.fists, "Draw veins as near-infrared fists, not thermal open hands"}},
          [given](const Output& output) { return run(*given, output); }};
}

}  // namespace thenar::cli
