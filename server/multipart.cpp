#include "server/multipart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "server/limits.hpp"
#include "server/response.hpp"

namespace thenar::server {
namespace {

constexpr std::string_view kLineEnd = "\r\n";
constexpr std::string_view kBlanks = " \t";

void skip_blanks(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
}

std::string_view trimmed(std::string_view text) {
  skip_blanks(text);
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

// Takes what stands before the first `end` out of `text`, and the `end` too. Nothing if there is none.
std::optional<std::string_view> take_until(std::string_view& text, std::string_view end) {
  // Unlike `find`, it does not stop at every byte of a picture that equals the first of `end`.
  const void* found = text.empty() ? nullptr : memmem(text.data(), text.size(), end.data(), end.size());
  if (found == nullptr) return std::nullopt;
  const std::string_view taken = text.substr(0, static_cast<const char*>(found) - text.data());
  text.remove_prefix(taken.size() + end.size());
  return taken;
}

// Go escapes a quote with a backslash, while browsers leave backslashes as they are, even at the end. So the
// closing quote is told by what follows it.
std::string_view take_value(std::string_view& text) {
  skip_blanks(text);
  std::size_t end = text.find(';');
  for (std::size_t quote = 0; text.starts_with('"') && quote != std::string_view::npos;) {
    quote = text.find('"', quote + 1);
    end = text.find_first_not_of(kBlanks, std::min(quote, text.size()) + 1);
    if (end == std::string_view::npos || text[end] == ';') break;
  }
  const std::string_view value = trimmed(text.substr(0, end));
  text.remove_prefix(std::min(end, text.size()));
  const bool quoted = value.size() > 1 && value.starts_with('"') && value.ends_with('"');
  return quoted ? value.substr(1, value.size() - 2) : value;
}

// `part` begins with the line break that follows its boundary.
Field field_of(std::string_view part) {
  skip_blanks(part);
  auto headers = take_until(part, "\r\n\r\n");
  if (!headers || headers->size() > kMaxHeaderBytes)
    throw bad_form("has a part whose headers do not end with an empty line; lines must end in CR LF");
  while (take_until(*headers, kLineEnd)) {
    std::string_view line = headers->substr(0, headers->find(kLineEnd));
    if (!are_same_word(take_until(line, ":").value_or(""), "Content-Disposition")) continue;
    if (const std::string_view name = parameter_of(line, "name"); !name.empty())
      return {name, part, parameter_of(line, "filename")};
  }
  throw bad_form("has a part with no name");
}

}  // namespace

bool is_of_kind(std::string_view header, std::string_view kind) {
  return are_same_word(trimmed(header.substr(0, header.find(';'))), kind);
}

std::string_view parameter_of(std::string_view header, std::string_view name) {
  while (take_until(header, ";")) {
    const auto key = take_until(header, "=");
    if (!key) break;
    if (const std::string_view value = take_value(header); are_same_word(trimmed(*key), name)) return value;
  }
  return {};
}

void add_parts(std::string_view body, std::string_view boundary, Fields& fields) {
  const std::string between = fmt::format("{}--{}", kLineEnd, boundary);
  // Whatever precedes the first boundary or follows the last is to be ignored.
  if (!take_until(body, std::string_view(between).substr(kLineEnd.size())))
    throw bad_form("does not hold the boundary that its Content-Type names");
  while (!body.starts_with("--")) {
    const auto part = take_until(body, between);
    if (!part) throw bad_form("ends before its closing boundary");
    fields.add(field_of(*part));
  }
}

}  // namespace thenar::server
