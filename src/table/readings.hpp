#pragma once

#include <optional>
#include <string_view>

// What one cell of a temperature table says.
namespace thenar {

enum class TemperatureUnit { celsius, fahrenheit, kelvin };

struct Reading {
  float value = 0;
  char decimal_mark = 0;  ///< A point, a comma or none.
  std::optional<TemperatureUnit> unit;
};

/// A cell such as "23.5", "−1,25", ">150", "2.35e1", "74.3 °F" or "NaN". Nothing for any other text.
std::optional<Reading> parse_reading(std::string_view cell);

/// The unit that a title gives to the table below it, as in "Temperature [°F]" or "Unit: K".
std::optional<TemperatureUnit> unit_stated_in(std::string_view title);

}  // namespace thenar
