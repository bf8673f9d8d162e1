#pragma once

#include "thenar/method.hpp"

namespace thenar::papers {

/// Throws `Error`, naming the parameter and its range, if one is outside it.
void check(const MethodOptions& options);

bool uses(const MethodOptions& options, Trait trait);
/// What to say when nothing that the method `uses` is given.
std::string missing_trait(const MethodOptions& options);

/// The one capture of a trait, or null. Throws `Error` if there are two.
const Capture* capture_of(std::span<const Capture> captures, Trait trait);

}  // namespace thenar::papers
