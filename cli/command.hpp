#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "output.hpp"

namespace thenar::cli {

/// An option, or a positional argument if its name has no dashes. Parsing fills `value`, and the help shows
/// what it held before as the default.
struct Option {
  std::string name;
  std::variant<bool*, int*, double*, std::uint64_t*, std::string*, std::optional<int>*,
               std::optional<double>*, std::vector<std::string>*>
      value;
  std::string help;
  std::string type_name;  ///< Such as FILE.
  bool required = false;
  std::vector<std::string> choices;
  int count = 0;         ///< Of values for a list; 0 for any number.
  std::string excludes;  ///< An option declared earlier.
  std::string variable;  ///< In the environment, read when the option is not given.
  std::string group;     ///< A heading of its own in the help.
};

/// A command as plain data, so that only one file compiles the parser. `run` owns what `options` point to.
struct Command {
  std::string name;
  std::string help;
  std::vector<Option> options;
  std::function<Status(const Output&)> run;
  std::vector<Command> subcommands;  ///< Instead of `run`.
};

inline Option fmr_option(double& fmr) { return {"--fmr", &fmr, "Accepted false match rate"}; }

Command compare_command();
Command inspect_command();
Command encode_command();
Command evaluate_command();
Command regions_command();
Command train_command();
Command enroll_command();
Command verify_command();
Command identify_command();
Command gallery_command();
Command serve_command();
Command token_command();
Command experiments_command();
Command synth_command();

}  // namespace thenar::cli
