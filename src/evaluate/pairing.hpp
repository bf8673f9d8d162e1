#pragma once

#include "evaluate/roles.hpp"

namespace thenar {

/// The pairs that are compared, once refused rows are left out. It refers to the manifest.
class Pairing {
 public:
  /// A probe or a reference. The one stands for the other in `Roles::symmetric`.
  struct Side {
    std::vector<std::size_t> rows;  ///< One for a probe.
    std::uint32_t hand = 0;
    std::uint32_t person = 0;

    std::size_t row() const { return rows.front(); }
  };

  /// `refused` has a flag for each row.
  Pairing(const Manifest& manifest, Roles roles, std::vector<bool> refused);

  const Manifest& manifest() const { return manifest_; }
  const Roles& roles() const { return roles_; }
  bool refused(std::size_t row) const { return refused_[row]; }
  const std::vector<Side>& probes() const { return probes_; }
  const std::vector<Side>& references() const { return references_; }
  /// The nth probe is compared with this many references, from the first.
  std::size_t references_of(std::size_t nth_probe) const {
    return roles_.symmetric ? nth_probe : references_.size();
  }
  std::uint64_t pairs() const;

  /// What a score file calls a reference: its hand if enrolled, or else its row's key.
  std::string key_of(const Side& reference) const;

  /// Calls `visit` with the probe's row and the reference's first row of each genuine pair that is not
  /// compared because one of them was refused.
  void for_each_lost_genuine_pair(const std::function<void(std::size_t, std::size_t)>& visit) const;

 private:
  const Manifest& manifest_;
  Roles roles_;
  std::vector<bool> refused_;
  std::vector<Side> probes_;
  std::vector<Side> references_;
};

/// A pair by the places of its sides in a `Pairing`, with its score.
struct Pair {
  std::uint32_t probe = 0;
  std::uint32_t reference = 0;
  double score = 0;

  std::uint64_t id() const { return std::uint64_t{probe} << 32 | reference; }
};

}  // namespace thenar
