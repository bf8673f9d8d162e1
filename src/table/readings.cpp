#include "table/readings.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <string>
#include <vector>

#include "base/ascii.hpp"

namespace thenar {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Runs of letters in lower case, and runs of digits. A degree sign, or the ordinal sign typed for it, is the
// word "deg": in UTF-8 and in Latin-1 alike it ends in the same byte. An opening bracket is a word too.
std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  bool is_open = false;
  for (const char c : text) {
    const char lower = lower_ascii(c);
    const bool is_word = is_digit(c) || (lower >= 'a' && lower <= 'z');
    if (c == '\xB0' || c == '\xBA') words.emplace_back("deg");
    if (c == '(' || c == '[') words.emplace_back("(");
    if (is_word && (!is_open || is_digit(c) != is_digit(words.back().back()))) words.emplace_back();
    if (is_word) words.back() += lower;
    is_open = is_word;
  }
  return words;
}

std::optional<TemperatureUnit> unit_called(std::string_view word) {
  if (word == "c" || word == "degc" || word == "celsius") return TemperatureUnit::celsius;
  if (word == "f" || word == "degf" || word == "fahrenheit") return TemperatureUnit::fahrenheit;
  if (word == "k" || word == "degk" || word == "kelvin") return TemperatureUnit::kelvin;
  return std::nullopt;
}

bool remove_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace

std::optional<Reading> parse_reading(std::string_view cell) {
  // Cameras mark a reading that is beyond their calibrated range.
  if (!cell.empty() && std::string_view("<>~*+").find(cell.front()) != std::string_view::npos) {
    cell.remove_prefix(1);
  }
  const bool has_typeset_minus = remove_prefix(cell, "−");
  std::array<char, 48> text;  // A double in full takes 26.
  if (cell.size() > text.size()) return std::nullopt;
  Reading reading;
  std::ranges::transform(cell, text.begin(), [&](char c) {
    if (c == '.' || c == ',') reading.decimal_mark = c;
    return c == ',' ? '.' : c;
  });
  const auto [end, failure] = std::from_chars(text.data(), text.data() + cell.size(), reading.value);
  if (failure != std::errc()) return std::nullopt;
  if (has_typeset_minus) reading.value = -reading.value;

  std::string_view suffix = cell.substr(end - text.data());
  if (suffix.empty()) return reading;
  for (const std::string_view part : {" ", "°", "\xB0"}) remove_prefix(suffix, part);
  if (const auto words = words_of(suffix); suffix.size() == 1 && !words.empty()) {
    reading.unit = unit_called(words.front());
  }
  return reading.unit ? std::optional(reading) : std::nullopt;
}

std::optional<TemperatureUnit> unit_stated_in(std::string_view title) {
  constexpr std::array<std::string_view, 9> kLeadIns = {"deg",  "degree", "degrees",     "(",           "in",
                                                        "unit", "units",  "temperature", "temperatures"};
  const auto words = words_of(title);
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto unit = unit_called(words[i]);
    // A lone letter may be a drive, and Kelvin a person.
    const bool is_led_in = i > 0 && std::ranges::find(kLeadIns, words[i - 1]) != kLeadIns.end();
    const bool is_meant_as_unit = is_led_in || words.size() == 1 || words[i].starts_with("deg");
    if (!unit || !is_meant_as_unit) continue;
    // "Ambient 20 °C" may stand above a table in any unit, but "Ambient 68 °F" only above one in °F.
    const std::size_t start = is_led_in ? i - 1 : i;
    const bool follows_number = start > 0 && is_digit(words[start - 1].front()) && words[start] != "(";
    if (!follows_number || unit == TemperatureUnit::fahrenheit) return unit;
  }
  return std::nullopt;
}

}  // namespace thenar
