#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "thenar/export.hpp"
#include "thenar/score.hpp"
#include "thenar/template.hpp"

/// For captures that come as a list, as they do on a command line or in a form.
namespace thenar {

/// The results of `make(0)` to `make(count - 1)`, which are called on all cores. If any throws, this throws
/// what the first of them in the list threw, whichever was quicker, and does not begin the rest.
THENAR_API std::vector<Result<Template>> make_templates(
    std::size_t count, const std::function<Result<Template>(std::size_t nth)>& make);

/// `compare` for a list that has, for each trait in turn, the reference and then the probe.
THENAR_API Comparison compare_pairs(std::span<const Template> pairs, double fmr = kDefaultFmr);

}  // namespace thenar
