#pragma once

#include "hand/network.hpp"

namespace thenar {

/// The networks that training/train.py made from drawn hands. They are part of the library's own code.
struct TrainedNetworks {
  Network detector;
  Network aligner_trunk;
  Network aligner_head;
  Network aligner_outline;
};

const TrainedNetworks& trained_networks();

/// Pixels of a network's input to one cell of its output.
inline constexpr int kNetworkCell = 16;

}  // namespace thenar
