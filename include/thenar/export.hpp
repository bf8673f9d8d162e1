#pragma once

/// Marks what the shared library exports. Everything else is hidden.
#define THENAR_API __attribute__((visibility("default")))
/// Marks a type that would otherwise be exported with the class that it is nested in.
#define THENAR_INTERNAL __attribute__((visibility("hidden")))
