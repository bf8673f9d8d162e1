#include "reference.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "thenar/runtime.hpp"

namespace thenar::cli {
namespace {

bool is_positional(const Option& option) { return !option.name.starts_with('-'); }
bool takes_value(const Option& option) { return !std::holds_alternative<bool*>(option.value); }

std::string in_roff(std::string_view text) {
  std::string escaped = "\\&";  // Or a leading full stop would begin a request.
  for (const char letter : text) {
    if (letter == '-' || letter == '\\') escaped += '\\';
    escaped += letter == '\\' ? 'e' : letter;
  }
  return escaped;
}

std::string values_of(const Option& option) {
  if (!takes_value(option)) return "";
  if (!option.choices.empty()) return fmt::to_string(fmt::join(option.choices, "|"));
  std::string name = option.type_name.empty() ? "NUMBER" : option.type_name;
  if (!std::holds_alternative<std::vector<std::string>*>(option.value)) return name;
  return option.count == 0 ? name + "..." : fmt::to_string(fmt::join(std::vector(option.count, name), " "));
}

std::string default_of(const Option& option) {
  return std::visit(
      []<typename Value>(const Value* value) -> std::string {
        if constexpr (std::is_arithmetic_v<Value> && !std::is_same_v<Value, bool>)
          return fmt::to_string(*value);
        if constexpr (std::is_same_v<Value, std::string>) return *value;
        return "";
      },
      option.value);
}

void print_option(const Option& option) {
  std::string help = option.help + '.';
  if (option.required && !is_positional(option)) help += " Required.";
  if (const std::string value = default_of(option); !value.empty())
    help += fmt::format(" Default: {}.", value);
  if (!option.variable.empty()) help += fmt::format(" Also read from ${}.", option.variable);
  fmt::print(".TP\n{}\\fI{}\\fR\n{}\n",
             is_positional(option) ? "" : fmt::format("\\fB{}\\fR ", in_roff(option.name)),
             in_roff(values_of(option)), in_roff(help));
}

void print_command(const std::string& parent, const Command& command) {
  const std::string name = parent + ' ' + command.name;
  std::string usage = name;
  for (const Option& option : command.options) {
    if (is_positional(option)) usage += ' ' + values_of(option);
  }
  fmt::print(".SS {}\n{}.\n", in_roff(usage), in_roff(command.help));
  std::ranges::for_each(command.options, print_option);
  for (const Command& subcommand : command.subcommands) print_command(name, subcommand);
}

}  // namespace

Status print_man_page(std::span<const Command> commands, std::span<const Option> general) {
  fmt::print(R"(.TH THENAR 1 "" "thenar {}"
.SH NAME
thenar \- palm print and hand vein recognition
.SH SYNOPSIS
\fBthenar\fR \fICOMMAND\fR [\fIOPTIONS\fR]
.SH DESCRIPTION
{}
A score is \-log10 of the chance that two different hands would look this alike: 6 is one in a million.
.SH OPTIONS OF EVERY COMMAND
)",
             version(), kPurpose);
  std::ranges::for_each(general, print_option);
  fmt::print(".SH COMMANDS\n");
  for (const Command& command : commands) print_command("thenar", command);
  fmt::print(".SH EXIT STATUS\n{}\n.SH SEE ALSO\nThe manual, in share/doc/thenar.\n", kExitStatuses);
  return Status::success;
}

Status print_completions(std::span<const Command> commands, std::span<const Option> general,
                         std::span<const std::string_view> words) {
  std::vector<Option> options(general.begin(), general.end());
  for (const std::string_view word : words.first(words.size() - 1)) {
    const auto chosen = std::ranges::find(commands, word, &Command::name);
    if (chosen == commands.end()) continue;
    options.insert(options.end(), chosen->options.begin(), chosen->options.end());
    commands = chosen->subcommands;
  }
  const auto offer = [begun = words.back()](const std::string& word) {
    if (word.starts_with(begun)) fmt::print("{}\n", word);
  };
  const std::string_view previous = words.size() > 1 ? words[words.size() - 2] : "";
  const auto open = std::ranges::find(options, previous, &Option::name);
  if (open != options.end() && !is_positional(*open) && takes_value(*open)) {
    std::ranges::for_each(open->choices, offer);
  } else if (words.back().starts_with('-')) {
    std::ranges::for_each(options, offer, &Option::name);
    offer("--help");
  } else {
    std::ranges::for_each(commands, offer, &Command::name);
  }
  return Status::success;
}

}  // namespace thenar::cli
