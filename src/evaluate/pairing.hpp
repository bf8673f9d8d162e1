#pragma once

#include <optional>
#include <span>

#include "evaluate/manifest.hpp"
#include "thenar/evaluate.hpp"

namespace thenar {

/// Which rows of a manifest a protocol compares with which. Rows are given by their index.
class Pairing {
 public:
  /// Throws `Error` if the manifest lacks the sessions that the protocol needs.
  Pairing(const Manifest& manifest, Protocol protocol);

  /// Leaves out every pair with one of these rows, which must be in order.
  void drop(std::span<const std::size_t> rows);

  const std::vector<std::size_t>& probes() const { return probes_; }
  const std::vector<std::size_t>& references() const { return references_; }
  /// The nth probe is compared with this many references, from the first.
  std::size_t references_of(std::size_t nth_probe) const {
    return symmetric() ? nth_probe : references_.size();
  }
  /// Whether each pair stands for both of its orders.
  bool symmetric() const { return !first_session_; }
  const std::optional<std::string>& first_session() const { return first_session_; }

  bool same_hand(std::size_t row, std::size_t other) const { return hands_[row] == hands_[other]; }
  std::uint64_t pairs() const;
  std::uint64_t genuine_pairs() const;

 private:
  std::vector<std::size_t> hands_;  // For each row, the first row of the same hand.
  std::vector<std::size_t> probes_;
  std::vector<std::size_t> references_;
  std::optional<std::string> first_session_;
};

}  // namespace thenar
