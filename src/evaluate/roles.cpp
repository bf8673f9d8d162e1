#include "evaluate/roles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace thenar {
namespace {

std::optional<double> as_number(const std::string& text) {
  double number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  return failure == std::errc() && end == text.data() + text.size() && std::isfinite(number)
             ? std::optional(number)
             : std::nullopt;
}

// For each row, whether it is of the first session: the lowest if all are numbers, else that of the top row.
std::vector<bool> in_first_session(const Manifest& manifest) {
  std::optional<double> lowest;
  const Manifest::Row* worded = nullptr;
  for (const Manifest::Row& row : manifest.rows) {
    if (row.session.empty())
      throw manifest.fault(row.line,
                           "the cross-session protocol needs a session column with a value in every row");
    const auto number = as_number(row.session);
    if (number) lowest = std::min(*number, lowest.value_or(*number));
    if (!number && worded == nullptr) worded = &row;
  }
  const std::string& top = manifest.rows.front().session;
  if (worded != nullptr && as_number(top) != lowest) {
    throw manifest.fault(worded->line, fmt::format("the session \"{}\" is not a number as others are, so the "
                                                   "first is unclear; number them all",
                                                   worded->session));
  }
  std::vector<bool> first;
  first.reserve(manifest.rows.size());
  for (const Manifest::Row& row : manifest.rows)
    first.push_back(lowest ? as_number(row.session) == lowest : row.session == top);
  return first;
}

}  // namespace

Roles assign_roles(const Manifest& manifest, Protocol protocol, std::optional<int> enroll,
                   const std::vector<bool>& refused) {
  if (enroll && *enroll < 1)
    throw Error(ErrorCode::invalid_argument, "the samples to enrol must be 1 or more");
  if (protocol == Protocol::paper)
    throw Error(ErrorCode::invalid_argument,
                "the paper protocol needs a paper's method: wavelet-svm or thermal-stack");
  const bool across = protocol == Protocol::cross_session;
  const auto first = across ? in_first_session(manifest) : std::vector<bool>(manifest.rows.size(), true);
  Roles roles{.enrolled = enroll.has_value(), .symmetric = !across && !enroll};
  if (enroll) roles.references.resize(manifest.hands);
  std::vector<int> samples(manifest.hands);
  for (std::size_t row = 0; row < manifest.rows.size(); ++row) {
    const std::size_t hand = manifest.rows[row].hand_index;
    const bool enrols = enroll && first[row] && samples[hand] < *enroll;
    if (enrols) {
      roles.references[hand].push_back(row);
      samples[hand] += refused[row] ? 0 : 1;
    }
    if (!enroll && first[row]) roles.references.push_back({row});
    if (across ? !first[row] : !enrols) roles.probes.push_back(row);
    if (across && first[row] && !roles.first_session) roles.first_session = manifest.rows[row].session;
  }
  std::erase(roles.references, std::vector<std::size_t>());
  // Probes that were lost to refusals are a result, not a fault.
  if (roles.probes.empty() && std::ranges::count(refused, true) == 0) {
    throw manifest.fault(0, across ? "the cross-session protocol needs rows of two sessions or more"
                                   : fmt::format("no hand has a row to spare after enrolling {}", *enroll));
  }
  return roles;
}

}  // namespace thenar
