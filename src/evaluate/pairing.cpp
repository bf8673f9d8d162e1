#include "evaluate/pairing.hpp"

#include <algorithm>
#include <charconv>
#include <unordered_map>

namespace thenar {
namespace {

std::optional<double> as_number(const std::string& text) {
  double number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  return failure == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

// For each row, whether it is of the first session: the lowest if all are numbers, else that of the top row.
std::vector<bool> in_first_session(const Manifest& manifest) {
  std::vector<std::optional<double>> numbers;
  for (const Manifest::Row& row : manifest.rows) {
    if (row.session.empty())
      throw manifest.fault(row.line,
                           "the cross-session protocol needs a session column with a value in every row");
    numbers.push_back(as_number(row.session));
  }
  const std::optional<double> lowest = std::ranges::min(numbers);  // Absent if any is.
  std::vector<bool> first(numbers.size());
  for (std::size_t row = 0; row < first.size(); ++row) {
    first[row] =
        lowest ? numbers[row] == lowest : manifest.rows[row].session == manifest.rows.front().session;
  }
  return first;
}

}  // namespace

Pairing::Pairing(const Manifest& manifest, Protocol protocol) {
  const bool across = protocol == Protocol::cross_session;
  const auto first = across ? in_first_session(manifest) : std::vector<bool>();
  std::unordered_map<std::string_view, std::size_t> first_rows;
  for (std::size_t row = 0; row < manifest.rows.size(); ++row) {
    hands_.push_back(first_rows.try_emplace(manifest.rows[row].hand, row).first->second);
    if (!across || first[row]) references_.push_back(row);
    if (!across || !first[row]) probes_.push_back(row);
  }
  if (!across) return;
  if (probes_.empty() || references_.empty())
    throw manifest.fault(0, "the cross-session protocol needs rows of two sessions or more");
  first_session_ = manifest.rows[references_.front()].session;
}

void Pairing::drop(std::span<const std::size_t> rows) {
  const auto dropped = [&](std::size_t row) { return std::ranges::binary_search(rows, row); };
  std::erase_if(probes_, dropped);
  std::erase_if(references_, dropped);
}

std::uint64_t Pairing::pairs() const {
  std::uint64_t count = 0;
  for (std::size_t nth = 0; nth < probes_.size(); ++nth) count += references_of(nth);
  return count;
}

std::uint64_t Pairing::genuine_pairs() const {
  std::vector<std::uint64_t> references_of_hand(hands_.size());
  std::size_t counted = 0;
  std::uint64_t count = 0;
  for (std::size_t nth = 0; nth < probes_.size(); ++nth) {
    while (counted < references_of(nth)) ++references_of_hand[hands_[references_[counted++]]];
    count += references_of_hand[hands_[probes_[nth]]];
  }
  return count;
}

}  // namespace thenar
