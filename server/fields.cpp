#include "server/fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/ascii.hpp"
#include "json/times.hpp"
#include "server/limits.hpp"
#include "server/response.hpp"

namespace thenar::server {
namespace {

Error must_be(std::string_view name, std::string_view what) {
  return {ErrorCode::invalid_argument, fmt::format("{} must be {}", name, what)};
}

template <typename Number>
std::optional<Number> parsed(std::string_view text) {
  Number value{};
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), value);
  return failure == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

}  // namespace

bool are_same_word(std::string_view one, std::string_view other) {
  return std::ranges::equal(one, other, {}, lower_ascii, lower_ascii);
}

void Fields::add(const Field& field) {
  if (field.name.empty()) return;
  if (all.size() == kMaxFields) throw bad_form(fmt::format("has more than {} fields", kMaxFields));
  all.push_back(field);
}

std::optional<std::string> Fields::text(std::string_view name) const {
  if (std::ranges::count(all, name, &Field::name) > 1) throw must_be(name, "given once");
  const auto found = std::ranges::find(all, name, &Field::name);
  return found == all.end() || found->value.empty() ? std::nullopt : std::optional<std::string>(found->value);
}

std::string Fields::required(std::string_view name) const {
  if (auto given = text(name)) return std::move(*given);
  throw must_be(name, "given");
}

bool Fields::flag(std::string_view name) const { return choice(name, {"false", "true"}) == 1; }

std::optional<std::int64_t> Fields::integer(std::string_view name, std::int64_t least,
                                            std::int64_t most) const {
  const auto given = text(name);
  if (!given) return std::nullopt;
  if (const auto value = parsed<std::int64_t>(*given); value && *value >= least && *value <= most)
    return value;
  throw must_be(name, fmt::format("a whole number from {} to {}", least, most));
}

std::optional<double> Fields::number(std::string_view name) const {
  const auto given = text(name);
  if (!given) return std::nullopt;
  if (const auto value = parsed<double>(*given)) return value;
  throw must_be(name, "a number");
}

std::optional<Time> Fields::time(std::string_view name) const {
  const auto given = text(name);
  if (!given) return std::nullopt;
  if (const auto value = time_in(*given)) return value;
  throw must_be(name,
                "like 2027-01-31, 2027-01-31T09:00:00Z or 2027-01-31T09:00:00+01:00; in a URL, + is %2B");
}

std::optional<std::size_t> Fields::choice(std::string_view name,
                                          std::initializer_list<std::string_view> choices) const {
  const auto given = text(name);
  if (!given) return std::nullopt;
  const auto same_word = [&](std::string_view word) { return are_same_word(word, *given); };
  if (const auto* found = std::ranges::find_if(choices, same_word); found != choices.end())
    return found - choices.begin();
  throw must_be(name, fmt::to_string(fmt::join(choices, " or ")));
}

}  // namespace thenar::server
