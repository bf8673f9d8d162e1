#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <functional>
#include <optional>
#include <span>

#include "commands.hpp"
#include "thenar/runtime.hpp"

namespace thenar::cli {
namespace {

// Declares the commands and runs the one that is asked for.
class CommandLine {
 public:
  explicit CommandLine(const Output& output) : output_(output) {
    app_.fallthrough();
    app_.require_subcommand(0, 1);
    app_.set_version_flag(
        "--version", [] { return fmt::format("thenar {} ({})", version(), simd_target()); },
        "Print the version and the vector instructions in use");
    app_.footer("Exit status: 0 match or success, 1 no match, 2 error, 3 capture refused.");
    add_general_options(app_);
    add_compare();
    add_encode();
    add_evaluate();
    add_synth();
  }

  Status run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return Status::success;
    } catch (const CLI::ParseError& error) {
      return output_.error("usage", fmt::format("{} (see thenar --help)", error.what()));
    }
    if (!chosen_) return output_.error("usage", "give a command, such as compare (see thenar --help)");
    const auto limit = threads_ ? std::optional<ThreadLimit>(*threads_) : std::nullopt;
    threshold_for(fmr_);  // A bad rate is reported before any capture is read or refused.
    return chosen_();
  }

 private:
  void add_general_options(CLI::App& app) {
    app.add_flag("--json")->description("Print one JSON object");
    app.add_option("--threads", threads_, "Most threads to use (default: all cores)");
  }

  CLI::App& add_command(const char* name, const char* help, std::function<Status()> action) {
    CLI::App& command = *app_.add_subcommand(name, help);
    command.callback([this, action = std::move(action)] { chosen_ = action; });
    add_general_options(command);
    return command;
  }

  void add_captures(CLI::App& command, int files_each) {
    for (CaptureOption& option : captures_.all) {
      auto* added =
          command.add_option(option.flag, option.files, option.help)->expected(files_each)->type_name("FILE");
      if (option.framing == Framing::crop) added->excludes(fmt::format("--{}", name_of(option.trait)));
    }
  }

  void add_fmr(CLI::App& command) {
    command.add_option("--fmr", fmr_, "Accepted false match rate (default: 1e-6)");
  }

  void add_compare() {
    auto& command = add_command("compare", "Tell whether two pictures or templates show the same hand",
                                [this] { return run_compare(captures_, fmr_, output_); });
    add_captures(command, 2);
    add_fmr(command);
  }

  void add_encode() {
    auto& command = add_command("encode", "Save a picture's template, which stands for it in later commands",
                                [this] { return run_encode(captures_, path_, output_); });
    add_captures(command, 1);
    command.add_option("--out", path_, "The template to write")->required()->type_name("FILE");
  }

  void add_evaluate() {
    auto& command = add_command("evaluate", "Measure error rates on labelled captures", [this] {
      const Protocol protocol = protocol_ == "cross-session" ? Protocol::cross_session : Protocol::all_pairs;
      return run_evaluate(path_, {protocol, fmr_, scores_file_}, output_);
    });
    command.add_option("manifest", path_, "CSV file with one row per presentation of a hand")->required();
    command.add_option("--protocol", protocol_, "Which rows to compare")
        ->check(CLI::IsMember({"all-pairs", "cross-session"}))
        ->capture_default_str();
    command.add_option("--scores", scores_file_, "Write every pair's score as CSV")->type_name("FILE");
    add_fmr(command);
  }

  void add_synth() {
    auto& command = add_command("synth", "Draw synthetic hands and their manifest",
                                [this] { return run_synth(path_, set_, output_); });
    command.add_option("folder", path_, "A new or empty folder")->required();
    command.add_option("--hands", set_.hands, "Number of hands, two to a person")->capture_default_str();
    command.add_option("--captures", set_.captures, "Captures of each hand")->capture_default_str();
    command.add_option("--seed", set_.seed, "The same seed draws the same pictures")->capture_default_str();
    command.add_flag("--fists", set_.fists, "Draw veins as near-infrared fists, not thermal open hands");
  }

  CLI::App app_{"Recognises people by the print of the palm and the veins on the back of the hand.",
                "thenar"};
  const Output& output_;
  std::function<Status()> chosen_;
  std::optional<int> threads_;
  double fmr_ = kDefaultFmr;
  CaptureOptions captures_;
  std::string path_;
  std::string protocol_ = "all-pairs";
  std::string scores_file_;
  SyntheticSet set_;
};

Status run(int argc, char** argv) {
  // Looked for first, so that a mistake in the other arguments is reported as JSON too.
  const Output output{.json = std::ranges::count(std::span(argv, argc), std::string_view("--json")) > 0};
  try {
    return CommandLine(output).run(argc, argv);
  } catch (const Error& error) {
    return output.error(name_of(error.code()), error.what());
  } catch (const std::bad_alloc&) {
    return output.error("out_of_memory", "there is not enough memory");
  } catch (const std::exception& error) {
    return output.error("internal", error.what());
  }
}

}  // namespace
}  // namespace thenar::cli

int main(int argc, char** argv) { return static_cast<int>(thenar::cli::run(argc, argv)); }
