#include "papers/options.hpp"

#include <fmt/core.h>

#include <bit>

#include "papers/wavelet_svm/folds.hpp"

namespace thenar {

std::string_view name_of(RegionSource source) {
  constexpr std::array<std::string_view, 3> kNames = {"webs", "default_engine", "crop"};
  return kNames.at(static_cast<std::size_t>(source));
}

namespace papers {
namespace {

void require(bool holds, std::string_view rule) {
  if (!holds) throw Error(ErrorCode::invalid_argument, std::string(rule));
}

void require_within(double value, double low, double high, std::string_view name) {
  require(value >= low && value <= high,
          fmt::format("{} must be from {:g} to {:g}, not {:g}", name, low, high, value));
}

}  // namespace

void check(const MethodOptions& options) {
  require_within(options.region.side, 0.5, 2, "the region's side");

  const WaveletSvmParameters& svm = options.wavelet_svm;
  require_within(svm.fusion.palm_weight, 0, 1, "the palm's weight");
  require(svm.block >= 8 && svm.block <= 64 && std::has_single_bit<unsigned>(svm.block),
          "the block must be 8, 16, 32 or 64");
  if (svm.folds) require_within(*svm.folds, 2, wavelet_svm::kMostFolds, "the number of folds");
  if (svm.cost) require_within(*svm.cost, 1e-6, 1e6, "the cost");
  if (svm.gamma) require_within(*svm.gamma, 1e-6, 1e6, "gamma");

  const ThermalStackParameters& stack = options.thermal_stack;
  require_within(stack.median_window, 1, 5, "the median filter's window");
  require_within(stack.maximum_window, 3, 63, "the region maximum's window");
  require(stack.median_window % 2 == 1, "the median filter's window must be odd");
  require(stack.maximum_window % 2 == 1, "the region maximum's window must be odd");
  require_within(stack.saturated_share, 0, 0.9, "the saturated share");
  for (const int order : {stack.moment_x, stack.moment_y}) require_within(order, 0, 3, "a moment's order");
  require_within(stack.filter_window, 0, 11, "the stack filter's window");
  require(options.method != PaperMethod::thermal_stack || options.only != Trait::palm,
          "thermal-stack works on veins, not palms");
}

bool uses(const MethodOptions& options, Trait trait) {
  return options.only.value_or(trait) == trait &&
         (options.method == PaperMethod::wavelet_svm || trait == Trait::vein);
}

std::string missing_trait(const MethodOptions& options) {
  const std::string_view needed = !uses(options, Trait::palm)   ? "vein"
                                  : !uses(options, Trait::vein) ? "palm"
                                                                : "palm or vein";
  return fmt::format("{} needs {} captures, and none is given", name_of(options.method), needed);
}

const Capture* capture_of(std::span<const Capture> captures, Trait trait) {
  const Capture* found = nullptr;
  for (const Capture& capture : captures) {
    if (capture.trait != trait) continue;
    require(found == nullptr, fmt::format("give one {} capture, not several", name_of(trait)));
    found = &capture;
  }
  return found;
}

}  // namespace papers
}  // namespace thenar
