#include "method_arguments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "labelled_set.hpp"

namespace thenar::cli {
namespace {

Option choice(std::string name, std::string& value, std::string help,
              std::span<const std::string_view> names) {
  return {.name = std::move(name),
          .value = &value,
          .help = std::move(help),
          .choices = {names.begin(), names.end()}};
}

template <typename Enum>
Enum chosen(const std::string& value, std::span<const std::string_view> names) {
  return static_cast<Enum>(std::ranges::find(names, value) - names.begin());
}

}  // namespace

Option MethodArguments::method_option(std::string help, bool required) {
  Option option = choice("--method", method_, std::move(help), kMethodNames);
  option.required = required;
  return option;
}

std::vector<Option> MethodArguments::options_after(std::vector<Option> others, bool trains) {
  auto& svm = numbers_.wavelet_svm;
  auto& stack = numbers_.thermal_stack;
  const auto add = [&](const std::string& group, const std::vector<Option>& options) {
    for (const Option& option : options) others.emplace_back(option).group = group;
  };
  const std::string both = "Both papers";
  const std::string wavelet(name_of(PaperMethod::wavelet_svm));
  const std::string thermal(name_of(PaperMethod::thermal_stack));
  add(both, {{"--region-side", &numbers_.region.side, "In distances between the second and fourth webs"},
             choice("--veins", veins_, "How veins look; automatic takes those of a fist for dark",
                    kVeinContrastNames)});
  add(wavelet,
      {choice("--fusion", rule_, "The rule that fuses palm and veins", kFusionRuleNames),
       {"--as-printed", &svm.fusion.as_printed, "Fuse unscaled, signed coefficients, as equation 7 has it"},
       {"--palm-weight", &svm.fusion.palm_weight, "The palm's share in the weighted rule"},
       {"--block", &svm.block, "Side of the blocks that lines are counted in: 8, 16, 32 or 64"}});
  add(thermal,
      {{"--median-window", &stack.median_window, "Of the median filter: 1, 3 or 5"},
       {"--maximum-window", &stack.maximum_window, "Of the region maximum"},
       {"--saturated-share", &stack.saturated_share, "The brightest share, which it sees as one level"},
       {"--moment-x", &stack.moment_x, "Order of the moment filter in x"},
       {"--moment-y", &stack.moment_y, "Order of the moment filter in y"}});
  if (!trains) return others;
  add(both, {{.name = "--only",
              .value = &only_,
              .help = "Use one trait of a manifest that has both",
              .choices = {"palm", "vein"}},
             {"--seed", &numbers_.seed, "The same seed draws the same splits"}});
  add(wavelet, {{"--folds", &svm.folds, "Of the cross validation (default: 9, or the captures of a hand)"},
                {"--cost", &svm.cost, "The machines' C (default: searched for)"},
                {"--gamma", &svm.gamma, "The kernel's 1 / 2 sigma^2 (default: searched for)"}});
  add(thermal, {{"--filter-window", &stack.filter_window, "Of the stack filter, up to 11"},
                {.name = "--no-stack-filter",
                 .value = &no_filter_,
                 .help = "Leave the stack filter out",
                 .excludes = "--filter-window"}});
  return others;
}

std::optional<PaperMethod> MethodArguments::method() const {
  return method_.empty() ? std::nullopt : std::optional(chosen<PaperMethod>(method_, kMethodNames));
}

MethodOptions MethodArguments::options() const {
  MethodOptions options = numbers_;
  options.method = method().value_or(options.method);
  if (!only_.empty()) options.only = only_ == "palm" ? Trait::palm : Trait::vein;
  options.region.veins = chosen<VeinContrast>(veins_, kVeinContrastNames);
  options.wavelet_svm.fusion.rule = chosen<FusionRule>(rule_, kFusionRuleNames);
  if (no_filter_) options.thermal_stack.filter_window = 0;
  return options;
}

std::optional<MethodOptions> MethodArguments::options_if_chosen() const {
  if (method()) return options();
  if (options() != MethodOptions())
    throw Error(ErrorCode::invalid_argument, "a paper's parameters need --method");
  return std::nullopt;
}

Json as_json(const MethodReading& reading) {
  return {{"default_engine_regions", reading.default_engine_regions},
          {"hands_left_out", reading.hands_left_out}};
}

std::string as_text(const MethodReading& reading) {
  std::vector<Finding> findings;
  if (reading.default_engine_regions > 0) {
    findings.push_back({"regions", fmt::format("the default engine's in {} rows, which show no finger webs",
                                               reading.default_engine_regions)});
  }
  return as_lines(findings) + as_short_list("too few captures of", reading.hands_left_out);
}

Json as_json(const MeasuredRates& rates) {
  return {{"frr", rates.frr},
          {"far", rates.far},
          {"genuine_trials", rates.genuine_trials},
          {"impostor_trials", rates.impostor_trials}};
}

std::string as_text(const MeasuredRates& rates) {
  return as_lines(
      {{"measured in training",
        fmt::format("FRR {:.2f}% of {} trials, FAR {:.2f}% of {}; expect worse on another day",
                    100 * rates.frr, rates.genuine_trials, 100 * rates.far, rates.impostor_trials)}});
}

}  // namespace thenar::cli
