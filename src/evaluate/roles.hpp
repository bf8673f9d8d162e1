#pragma once

#include "manifest/manifest.hpp"

namespace thenar {

/// The part that each row plays in a protocol. Rows are given by their index, and may be refused ones.
struct Roles {
  std::vector<std::size_t> probes;
  std::vector<std::vector<std::size_t>> references;  ///< Each is one or more rows of one hand.
  bool enrolled = false;   ///< Each reference is a whole hand, and goes by the hand's name.
  bool symmetric = false;  ///< The probes are the references, and a pair stands for both of its orders.
  std::optional<std::string> first_session;
};

/// With `enroll`, a hand's reference takes its rows in order until so many are not `refused`; in all pairs,
/// the rest are probes. Throws `Error` if the manifest lacks the sessions or rows that the protocol needs.
Roles assign_roles(const Manifest& manifest, Protocol protocol, std::optional<int> enroll,
                   const std::vector<bool>& refused);

}  // namespace thenar
