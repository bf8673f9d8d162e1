#pragma once

#include "evaluate/standings.hpp"

namespace thenar {

struct Suspect {
  SuspectedLabel label;
  Pair evidence;  ///< The pair with the highest score.
};

/// The labels that calibrated scores between different hands put in doubt, the highest score first.
std::vector<Suspect> suspect_labels(const Pairing& pairing, const Standings& standings);

}  // namespace thenar
