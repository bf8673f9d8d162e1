#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <charconv>
#include <span>

#include "command.hpp"
#include "reference.hpp"
#include "thenar/runtime.hpp"

namespace thenar::cli {
namespace {

// That is what a shell makes of a variable that is not set, and it must not stand for the default gallery.
std::string fault_if_empty(const std::string& value) { return value.empty() ? "the value is empty" : ""; }

// CLI11 would read 030 as octal, and make a large seed of -1.
template <typename Integer>
std::string as_decimal(const std::string& text) {
  Integer value = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (fault == std::errc() && *end == '\0') return std::to_string(value);
  throw CLI::ValidationError(fmt::format("\"{}\" is not a whole number, or is out of range", text));
}

void declare(CLI::App& app, const Option& option) {
  CLI::Option* added = std::visit(
      [&]<typename Value>(Value* value) {
        if constexpr (std::is_same_v<Value, bool>) {
          return app.add_flag(option.name, *value, option.help);
        } else if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>) {
          return app.add_option(option.name, *value, option.help)->capture_default_str();
        } else {
          return app.add_option(option.name, *value, option.help);
        }
      },
      option.value);
  if (std::holds_alternative<std::uint64_t*>(option.value)) added->transform(as_decimal<std::uint64_t>);
  if (std::holds_alternative<int*>(option.value) || std::holds_alternative<std::optional<int>*>(option.value))
    added->transform(as_decimal<int>);
  added->required(option.required)->envname(option.variable);
  if (!option.type_name.empty()) added->type_name(option.type_name);
  if (option.name.starts_with('-') && !std::holds_alternative<bool*>(option.value))
    added->check(fault_if_empty);
  if (!option.choices.empty()) added->check(CLI::IsMember(option.choices));
  if (option.count > 0) added->expected(option.count);
  if (!option.group.empty()) added->group(option.group);
  if (!option.excludes.empty()) added->excludes(option.excludes);
}

void declare(CLI::App& app, const Command& command, std::span<const Option> general, const Command*& chosen) {
  CLI::App& added = *app.add_subcommand(command.name, command.help);
  if (command.run) added.callback([&] { chosen = &command; });
  for (const Option& option : command.options) declare(added, option);
  for (const Option& option : general) declare(added, option);
  for (const Command& subcommand : command.subcommands)
    declare(*added.require_subcommand(1), subcommand, general, chosen);
}

Status parse_and_run(int argc, char** argv, const Output& output) {
  const std::vector commands = {
      compare_command(),  inspect_command(), encode_command(),      enroll_command(), verify_command(),
      identify_command(), gallery_command(), serve_command(),       token_command(),  evaluate_command(),
      regions_command(),  train_command(),   experiments_command(), synth_command()};
  bool json = false;
  std::optional<int> threads;
  const std::array<Option, 2> general = {
      {{"--json", &json, "Print one JSON object"},
       {"--threads", &threads, "Most threads to use (default: all cores)"}}};

  // For packages and shells, and so not in the help.
  const std::vector<std::string_view> words(argv + 1, argv + argc);
  if (words.size() == 1 && words[0] == "--man-page") return print_man_page(commands, general);
  if (words.size() > 1 && words[0] == "--complete")
    return print_completions(commands, general, std::span(words).subspan(1));

  CLI::App app(kPurpose, "thenar");
  app.fallthrough()->require_subcommand(0, 1);
  app.set_version_flag(
      "--version", [] { return fmt::format("thenar {} ({})", version(), simd_target()); },
      "Print the version and the vector instructions in use");
  app.footer(fmt::format("Exit status: {}", kExitStatuses));
  for (const Option& option : general) declare(app, option);
  const Command* chosen = nullptr;
  for (const Command& command : commands) declare(app, command, general, chosen);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return Status::success;
  } catch (const CLI::ParseError& error) {
    return output.error("usage", fmt::format("{} (see thenar --help)", error.what()));
  }
  if (chosen == nullptr) return output.error("usage", "give a command, such as compare (see thenar --help)");
  const auto limit = threads ? std::optional<ThreadLimit>(*threads) : std::nullopt;
  return chosen->run(output);
}

Status run(int argc, char** argv) {
  // Looked for first, so that a mistake in the other arguments is reported as JSON too.
  const std::span<char* const> arguments(argv, argc);
  const Output output{std::ranges::count(arguments, std::string_view("--json")) > 0, arguments};
  try {
    return parse_and_run(argc, argv, output);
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
