#pragma once

#include <cstddef>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <string_view>

#include "table/readings.hpp"

namespace thenar {

struct TemperatureTable {
  cv::Mat1f values;                     ///< Without titles and labels. NaN where the table says so.
  std::optional<TemperatureUnit> unit;  ///< If the table states one.
  std::size_t unit_line = 0;            ///< Where it does.
};

/// Reads a grid of numbers as camera software and spreadsheets export it. Nothing if the text holds no such
/// grid. Throws `Error`, naming the line, if the grid is ragged, ambiguous or too large.
std::optional<TemperatureTable> read_temperature_table(std::string_view text);

}  // namespace thenar
