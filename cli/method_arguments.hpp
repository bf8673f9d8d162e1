#pragma once

#include "command.hpp"
#include "thenar/experiments.hpp"

namespace thenar::cli {

/// --method, and the parameters of the papers' methods.
class MethodArguments {
 public:
  Option method_option(std::string help, bool required = false);
  /// `others`, and then the parameters. Those that only training needs are left out unless `trains`.
  std::vector<Option> options_after(std::vector<Option> others, bool trains = true);

  std::optional<PaperMethod> method() const;
  MethodOptions options() const;
  /// Nothing without --method. Throws `Error` if a parameter was then given, since it would do nothing.
  std::optional<MethodOptions> options_if_chosen() const;

 private:
  MethodOptions numbers_;
  std::string method_;
  std::string only_;
  std::string rule_{name_of(numbers_.wavelet_svm.fusion.rule)};
  std::string veins_{kVeinContrastNames.front()};
  bool no_filter_ = false;
};

/// The keys and lines that train, evaluate and experiments share.
Json as_json(const MethodReading& reading);
std::string as_text(const MethodReading& reading);

Json as_json(const MeasuredRates& rates);
std::string as_text(const MeasuredRates& rates);

}  // namespace thenar::cli
